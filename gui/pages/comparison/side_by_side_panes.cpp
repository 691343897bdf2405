#include "gui/pages/comparison/side_by_side_panes.h"

#include "gui/look/display.h"
#include "gui/look/frozen_table.h"
#include "gui/look/placeholder.h"
#include "gui/pages/comparison/side_by_side_model.h"
#include "gui/pages/shared/table_export_menu.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

namespace thresher::gui {
namespace {

using Statistic = api::TrialColumn::Kind;
constexpr std::array comparedStatistics{Statistic::Metric, Statistic::Last, Statistic::Min, Statistic::Max,
                                        Statistic::AtBest};

PlainTable exportedValues(const ViewState& view, const std::vector<ComparedTrial>& trials) {
    const SideBySideChoices choices = SideBySideChoices::ofValues(view);
    const SideBySide sheet =
        SideBySide::ofValues(trials, choices.statistic, QLocale::c()).filtered(choices.search, choices.onlyDiffering);
    PlainTable table{{QString()}};
    std::ranges::transform(trials, std::back_inserter(table.titles), &ComparedTrial::name);
    for (const SideBySide::Row& row : sheet.rows) {
        auto& cells = table.rows.emplace_back(1, PlainTable::Cell{row.name});
        std::ranges::for_each(row.cells,
                              [&](const SideBySide::Cell& cell) { cells.push_back({cell.text, cell.number}); });
        cells.resize(trials.size() + 1);
    }
    return table;
}

} // namespace

SideBySideChoices SideBySideChoices::ofValues(const ViewState& view) {
    const auto statistic = view.get("values.statistic", Statistic::Metric);
    return {textOf(view.get<std::string>("values.search")), view.get("values.onlyDiffering", false),
            std::ranges::count(comparedStatistics, statistic) > 0 ? statistic : Statistic::Metric};
}

SideBySideChoices SideBySideChoices::ofConfigs(const ViewState& view) {
    return {textOf(view.get<std::string>("configs.search")), view.get("configs.onlyDiffering", true)};
}

QString SideBySidePane::titleOf(Statistic statistic) {
    return QStringList{tr("Metrics at each trial's result"), tr("Last values"), tr("Lowest values"),
                       tr("Highest values"), tr("Values at the best validation")}
        .at(std::ranges::find(comparedStatistics, statistic) - comparedStatistics.begin());
}

QString SideBySidePane::lengthWarning(const std::vector<ComparedTrial>& trials) {
    return differIn(trials, {Statistic::Steps}) ? tr("These trials have not trained equally long.") : QString();
}

SideBySidePane::SideBySidePane(ViewState& view, const std::string& key, ReadChoices readChoices, const QString& name)
    : m_search(makeSearchField(tr("Search the rows"), tr("Search"))),
      m_onlyDiffering(new QCheckBox(tr("Only what differs"))), m_caption(new LineLabel(TextRole::Caption)),
      m_controls(row({m_search, m_onlyDiffering, {m_caption, 1}}, 12)), m_model(new SideBySideModel(this)),
      m_table(new FrozenTable(name, *m_model)), m_placeholder(new Placeholder(m_table)) {
    m_search->setMaximumWidth(fontMetrics().averageCharWidth() * 30);
    m_caption->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (QTreeView* part : m_table->findChildren<QTreeView*>() + QList<QTreeView*>{m_table}) {
        part->setAlternatingRowColors(false);
        part->setSortingEnabled(false);
        part->header()->setSectionsMovable(false);
    }
    layOutTab(this, {m_controls, {m_table, 1}});
    const auto apply = [this, &view, readChoices] {
        const SideBySideChoices choices = readChoices(view);
        m_search->setText(choices.search);
        m_onlyDiffering->setChecked(choices.onlyDiffering);
    };
    apply();
    connect(&view, &ViewState::replaced, this, apply);
    connect(m_search, &QLineEdit::textChanged, this, [this, &view, key](const QString& text) {
        view.set(key + ".search", text.toStdString());
        showRows();
    });
    connect(m_onlyDiffering, &QCheckBox::toggled, this, [this, &view, key](bool isOn) {
        view.set(key + ".onlyDiffering", isOn);
        showRows();
    });
    connect(m_model, &SideBySideModel::modelReset, this, &SideBySidePane::fitColumns);
}

void SideBySidePane::setSheet(SideBySide sheet, std::vector<ComparedTrial> trials, const QString& caption) {
    m_sheet = std::move(sheet);
    m_trials = std::move(trials);
    m_caption->setText(caption);
    showRows();
}

void SideBySidePane::addControl(QWidget* control) {
    m_controls->insertWidget(1, control);
}

void SideBySidePane::showRows() {
    m_model->setSheet(m_sheet.filtered(m_search->text(), m_onlyDiffering->isChecked()), m_trials);
    if (m_model->rowCount() > 0) {
        m_placeholder->hide();
    } else if (m_search->text().trimmed().isEmpty()) {
        m_placeholder->showMessage("good", tr("There is no difference"));
    } else {
        m_placeholder->showMessage("search", tr("Nothing matches"));
    }
}

void SideBySidePane::fitColumns() {
    const int letter = fontMetrics().averageCharWidth();
    m_table->fitColumns({}, true);
    m_table->setColumnWidth(0, std::max(m_table->columnWidth(0) + (3 * letter), 20 * letter));
    // The trials share the rest evenly, however long the path in some option is.
    const int room = m_table->width() - m_table->columnWidth(0) - (3 * letter);
    const int width = std::max(room / std::max(1, m_model->columnCount() - 1), 27 * letter);
    for (int column = 1; column < m_model->columnCount(); ++column) {
        m_table->setColumnWidth(column, width);
    }
}

ComparedValuesPane::ComparedValuesPane(AppContext& app, const ComparedTrials& trials)
    : SideBySidePane(app.comparison().view(), "values", SideBySideChoices::ofValues,
                     SideBySidePane::tr("Values side by side")) {
    ViewState& view = app.comparison().view();
    QComboBox* choice = makeChoice(SideBySidePane::tr("Which value of each metric"));
    std::ranges::for_each(comparedStatistics, [&](Statistic statistic) { choice->addItem(titleOf(statistic)); });
    addControl((new TableExportMenu(app.session(), this, [&view, &trials] {
                   return exportedValues(view, trials.all());
               }))->makeButton());
    addControl(choice);
    auto* refresher = new Refresher(app.session(), this, 0, [this, choice, &view, &trials] {
        const Statistic statistic = SideBySideChoices::ofValues(view).statistic;
        choice->setCurrentText(titleOf(statistic));
        setSheet(SideBySide::ofValues(trials.all(), statistic), trials.all(), lengthWarning(trials.all()));
    });
    connect(&trials, &ComparedTrials::changed, refresher, &Refresher::markStale);
    connect(choice, &QComboBox::activated, this, [&view, refresher](int place) {
        view.set("values.statistic", comparedStatistics.at(place));
        refresher->markStale();
    });
}

ConfigsPane::ConfigsPane(AppContext& app, const ComparedTrials& trials)
    : SideBySidePane(app.comparison().view(), "configs", SideBySideChoices::ofConfigs,
                     SideBySidePane::tr("Differences in the config")) {
    m_refresher = new Refresher(app.session(), this, 0, [this, &trials] {
        m_refresher->fetch(
            [all = trials.all()](Client& client) { return SideBySide::ofConfigs(configsOf(client, all)); },
            [this, all = trials.all()](SideBySide sheet) {
                setSheet(std::move(sheet), all, SideBySidePane::tr("Marked where it differs from the first trial"));
            });
    });
    placeholder()->showLoading();
    showFailuresIn(placeholder(), m_refresher);
    connect(&trials, &ComparedTrials::namesChanged, m_refresher, &Refresher::restart);
}

} // namespace thresher::gui
