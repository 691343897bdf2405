#include "gui/pages/shared/groups_table.h"

#include "gui/look/display.h"
#include "gui/look/frozen_table.h"
#include "gui/look/icons.h"
#include "gui/look/slim_header.h"
#include "gui/look/tables.h"

#include <ranges>

namespace thresher::gui {

GroupsTable::GroupsTable() {
    setHeader(new SlimHeader);
    setUpTable(*this, tr("Groups"));
    setItemDelegate(new DenseDelegate(this));
    setSelectionMode(ExtendedSelection);
    setHeaderLabels(tableOf(false).titles);
    header()->setSectionsClickable(false);
    header()->setStretchLastSection(false);
    for (int column = 1; column < columnCount(); ++column) {
        headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        std::set<TrialId> trials;
        for (const QModelIndex& index : selectionModel()->selectedRows()) {
            trials.insert(m_groups.at(index.row()).trials.begin(), m_groups.at(index.row()).trials.end());
        }
        Q_EMIT trialsPicked(trials);
    });
}

void GroupsTable::setGroups(std::vector<TrialGroup> groups) {
    const QSignalBlocker quiet(this);
    QSet<QString> selectedNames;
    std::ranges::for_each(selectedItems(), [&](const QTreeWidgetItem* item) { selectedNames << item->text(0); });
    m_groups = std::move(groups);
    const PlainTable table = tableOf(false);
    trimListing(*this, static_cast<int>(table.rows.size()));
    for (int row = 0; row < std::ssize(table.rows); ++row) {
        QStringList texts;
        std::ranges::transform(table.rows[row], std::back_inserter(texts), &PlainTable::Cell::text);
        QTreeWidgetItem* item = setListingRow(*this, row, texts, dotIcon(m_groups[row].colour));
        for (int column = 1; column < columnCount(); ++column) {
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        }
        // Groups change places while trials report.
        item->setSelected(selectedNames.contains(item->text(0)));
    }
    resizeColumnToContents(columnCount() - 1);
}

PlainTable GroupsTable::plainTable() const {
    return tableOf(true);
}

PlainTable GroupsTable::tableOf(bool isForFile) const {
    const QLocale locale = isForFile ? QLocale::c() : QLocale();
    std::vector<double> results;
    std::vector<double> deviations;
    for (const TrialGroup& group : m_groups) {
        results.insert(results.end(), {group.best, group.median, group.lowerQuartile, group.upperQuartile});
        deviations.push_back(group.spread.deviation());
    }
    const NumberFormat ofResults(results);
    const NumberFormat ofDeviations(deviations);
    PlainTable table{{tr("Group"), tr("Median"), tr("Best"), tr("Lower quartile"), tr("Upper quartile"), tr("Mean"),
                      tr("Std. dev."), tr("Got this far"), tr("Trials"), tr("Diverged"), tr("Failed")}};
    for (const TrialGroup& group : m_groups | std::views::take(isForFile ? std::ssize(m_groups) : mostListed)) {
        auto& cells = table.rows.emplace_back(1, PlainTable::Cell{isForFile ? group.plainName : group.name});
        const auto add = [&](bool applies, double value, const NumberFormat& format) {
            cells.push_back(applies ? PlainTable::Cell{format.text(value, locale), Json(value)} : PlainTable::Cell{});
        };
        add(group.reached > 0, group.median, ofResults);
        add(group.reached > 0, group.best, ofResults);
        add(group.reached > 1, group.lowerQuartile, ofResults);
        add(group.reached > 1, group.upperQuartile, ofResults);
        add(group.spread.count > 0, group.spread.mean, ofResults);
        add(group.spread.count > 1, group.spread.deviation(), ofDeviations);
        for (const std::int64_t count :
             {group.reached, std::int64_t{std::ssize(group.trials)}, group.diverged, group.failed}) {
            cells.push_back({locale.toString(static_cast<qlonglong>(count)), Json(count)});
        }
    }
    return table;
}

} // namespace thresher::gui
