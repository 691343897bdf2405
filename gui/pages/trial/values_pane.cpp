#include "gui/pages/trial/values_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"

#include <QHeaderView>
#include <QLineEdit>

namespace thresher::gui {

ValuesPane::ValuesPane()
    : m_search(makeSearchField(tr("Search the values"), tr("Search metrics"))),
      m_table(makeListing(tr("Values"), {tr("Metric"), tr("Group"), tr("At best"), tr("Last"), tr("Lowest"),
                                         tr("Highest"), tr("Up to")})),
      m_placeholder(new Placeholder(m_table)) {
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(m_table->columnCount() - 1, QHeaderView::ResizeToContents);
    for (int place = 2; place < m_table->columnCount(); ++place) {
        m_table->headerItem()->setTextAlignment(place, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_table->headerItem()->setToolTip(2, tr("At the trial's best validation"));
    m_table->headerItem()->setToolTip(6, tr("The step, epoch or second of the last value"));
    layOutTab(this, {m_search, {m_table, 1}});
    connect(m_search, &QLineEdit::textChanged, this, &ValuesPane::list);
}

void ValuesPane::setValues(const MetricSummaries& summaries, const std::string& objective) {
    m_summaries = summaries;
    m_objective = {validationGroup, objective};
    if (isVisible()) {
        list();
    }
}

void ValuesPane::showEvent(QShowEvent* /*event*/) {
    list();
}

void ValuesPane::list() {
    std::vector<SeriesName> found;
    for (const auto& [group, summaries] : m_summaries) {
        for (const auto& [name, summary] : summaries) {
            if (nameText(SeriesName{group, name}).contains(m_search->text(), Qt::CaseInsensitive)) {
                found.push_back({group, name});
            }
        }
    }
    std::ranges::stable_sort(found, {}, [this](const SeriesName& one) {
        return std::tuple(one != m_objective, one.group != validationGroup, one.group == machineGroup);
    });
    const auto numberText = [](std::optional<double> value) { return value ? valueText(*value) : QString(); };
    trimListing(*m_table, static_cast<int>(found.size()));
    for (int place = 0; place < std::ssize(found); ++place) {
        const SeriesName& series = found[place];
        const MetricSummary& summary = *summaryIn(m_summaries, series);
        QTreeWidgetItem* item = setListingRow(*m_table, place,
                                              {textOf(series.name), textOf(series.group), numberText(summary.atBest),
                                               numberText(summary.last), numberText(summary.min),
                                               numberText(summary.max), valueText(summary.lastStep)});
        QFont font = m_table->font();
        font.setBold(series == m_objective);
        for (int cell = 0; cell < m_table->columnCount(); ++cell) {
            item->setFont(cell, font);
            item->setTextAlignment(cell, Qt::AlignVCenter | (cell < 2 ? Qt::AlignLeft : Qt::AlignRight));
        }
    }
    if (found.empty()) {
        m_placeholder->showMessage("chart", m_summaries.empty() ? tr("No metrics yet") : tr("Nothing matches"));
    } else {
        m_placeholder->hide();
    }
}

} // namespace thresher::gui
