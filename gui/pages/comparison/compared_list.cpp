#include "gui/pages/comparison/compared_list.h"

#include "gui/look/display.h"
#include "gui/look/frozen_table.h"
#include "gui/look/slim_header.h"
#include "gui/look/tables.h"
#include "gui/look/widgets.h"
#include "gui/pages/shared/mark_actions.h"

namespace thresher::gui {
namespace {

TrialId trialInRow(const QTreeWidgetItem* item) {
    return TrialId{item->data(0, Qt::UserRole).toLongLong()};
}

/// A result or a length says what it measures, where its column's title does not.
QString listedText(const ComparedTrial& one, const api::TrialColumn& column, const ColumnTitles& titles,
                   const NumberFormat& format) {
    const api::TrialView& trial = one.trial;
    QString text = cellText(column, api::TrialCells(trial).at(column), format);
    switch (column.kind) {
    case ColumnKind::Id:
        return text + ' ' + textOf(trial.marks.name);
    case ColumnKind::Experiment:
        return labelText(one.experiment);
    case ColumnKind::State:
        return cellText(column, stateNameOf(trial));
    case ColumnKind::Result:
        return titles.objective.empty() && !text.isEmpty() ? textOf(one.experiment.metric) + ": " + text : text;
    case ColumnKind::Steps:
        return trial.axis == titles.axis ? text : stepsTitle(trial.axis) + ": " + text;
    default:
        return text;
    }
}

} // namespace

ComparedList::ComparedList(AppContext& app, const ComparedTrials& trials)
    : m_trials(trials), m_remove(makeAction(
                            this, tr("Remove the selected"), "minus",
                            [this, &app] { app.comparison().remove(selected()); }, QKeySequence::Delete)) {
    setHeader(new SlimHeader);
    setUpTable(*this, tr("Compared trials"));
    setItemDelegate(new DenseDelegate(this));
    header()->setSectionsClickable(false);
    header()->setStretchLastSection(true);
    setSelectionMode(ExtendedSelection);
    QAction* toFront = makeAction(this, tr("Measure the others against this"), "flag",
                                  [this, &app] { app.comparison().moveToFront(*selected().begin()); });
    m_remove->setShortcutContext(Qt::WidgetShortcut);
    // Only its naming: what the user has put here is charted, hidden or not.
    auto* marks = new MarkActions(app.session(), this);
    addActions({marks->all().front(), toFront, m_remove});
    const auto enable = [this, marks, toFront] {
        const std::set<TrialId> chosen = selected();
        marks->setTrials({chosen.begin(), chosen.end()}, false, false);
        m_remove->setEnabled(!selectedItems().isEmpty());
        toFront->setEnabled(selectedItems().size() == 1);
    };
    enable();
    connect(this, &QTreeWidget::itemSelectionChanged, this, enable);
    connect(this, &QTreeWidget::itemActivated, this,
            [&app](const QTreeWidgetItem* item) { Q_EMIT app.trialWanted(trialInRow(item)); });
    connect(&trials, &ComparedTrials::namesChanged, this, &QTreeWidget::clear);
    connect(&trials, &ComparedTrials::changed, this, &ComparedList::showTrials);
}

std::set<TrialId> ComparedList::selected() const {
    std::set<TrialId> trials;
    std::ranges::transform(selectedItems(), std::inserter(trials, trials.end()), trialInRow);
    return trials;
}

void ComparedList::pick(std::optional<TrialId> trial, Qt::KeyboardModifiers modifiers) {
    if (!modifiers.testFlag(Qt::ControlModifier)) {
        clearSelection();
    }
    for (int place = 0; place < topLevelItemCount(); ++place) {
        if (QTreeWidgetItem* item = topLevelItem(place); trialInRow(item) == trial) {
            item->setSelected(!item->isSelected());
            scrollToItem(item);
        }
    }
}

void ComparedList::showTrials() {
    const std::vector<ComparedTrial>& trials = m_trials.all();
    const ColumnTitles titles = titlesOf(trials);
    std::vector<api::TrialColumn> columns{
        {ColumnKind::Id}, {ColumnKind::Experiment}, {ColumnKind::State}, {ColumnKind::Result}, {ColumnKind::Steps}};
    std::ranges::copy_if(titles.names.all(), std::back_inserter(columns), [&](const api::TrialColumn& column) {
        return column.kind == ColumnKind::Hyperparameter && differIn(trials, column);
    });
    // An empty column at the end takes the spare width.
    setColumnCount(static_cast<int>(columns.size()) + 1);
    headerItem()->setText(columnCount() - 1, {});
    std::vector<QStringList> rows(trials.size());
    std::vector<Qt::Alignment> alignments;
    for (const api::TrialColumn& column : columns) {
        std::vector<double> numbers;
        for (const ComparedTrial& one : trials) {
            if (const Json value = api::TrialCells(one.trial).at(column); value.is_number()) {
                numbers.push_back(value.get<double>());
            }
        }
        const NumberFormat format(numbers);
        for (std::size_t place = 0; place < trials.size(); ++place) {
            rows[place] << listedText(trials[place], column, titles, format);
        }
        const bool isNumeric = !numbers.empty() && column.kind > ColumnKind::State;
        const auto place = static_cast<int>(alignments.size());
        headerItem()->setText(place, titles.titleOf(column));
        headerItem()->setTextAlignment(
            place, alignments.emplace_back(Qt::AlignVCenter | (isNumeric ? Qt::AlignRight : Qt::AlignLeft)));
    }
    for (int place = 0; place < std::ssize(trials); ++place) {
        QTreeWidgetItem* item = setListingRow(*this, place, rows[place], dotIcon(trials[place].colour));
        item->setData(0, Qt::UserRole, qlonglong{numberOf(trials[place].trial.id)});
        for (int column = 0; column < std::ssize(alignments); ++column) {
            item->setTextAlignment(column, alignments[column]);
        }
    }
}

} // namespace thresher::gui
