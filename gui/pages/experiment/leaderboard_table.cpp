#include "gui/pages/experiment/leaderboard_table.h"

#include "gui/look/column_chooser.h"
#include "gui/pages/experiment/sparklines.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace thresher::gui {
namespace {

using ColumnWidths = std::map<api::TrialColumn, int>;
constexpr const char* widthsKey = "table.widths";

/// The first columns say which trial a row is, and how it has done. They stay in place.
auto afterFirstColumns(const std::vector<api::TrialColumn>& columns) {
    return std::ranges::find_if(columns,
                                [](const auto& one) { return one.kind > ColumnKind::Result || one == curveColumn; });
}

} // namespace

LeaderboardTable::LeaderboardTable(Session& session, Leaderboard& board)
    : FrozenTable(tr("Trials"), board), m_board(board), m_cells(new Sparklines(session, board, *this)) {
    setDelegate(m_cells);
    setDragDropMode(DragOnly);
    auto* refresher = new Refresher(session, this, 200, [this] { fit(false); });
    connect(&board, &Leaderboard::changed, refresher, &Refresher::markStale);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, refresher, &Refresher::markStale);
    connect(&board.trials(), &TrialModel::columnsChanged, this, &LeaderboardTable::followColumns);
    connect(&board.view(), &ViewState::replaced, this, &LeaderboardTable::followColumns);
    connect(&board, &Leaderboard::setUpChanged, this, &LeaderboardTable::followOrder);
    connect(&board, &Leaderboard::modelReset, this, [this] {
        horizontalScrollBar()->setValue(0);
        verticalScrollBar()->setValue(0);
    });
    connect(&board, &Leaderboard::selectionChanged, this, &LeaderboardTable::showSelection);
    // Columns that go would take the selection with them.
    connect(&board.trials(), &TrialModel::columnsAboutToChange, this, [this] { m_isSyncing = true; });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &LeaderboardTable::takeSelection);
    connect(this, &FrozenTable::widthChosen, this, &LeaderboardTable::keepWidth);
    connect(this, &FrozenTable::headerMenuWanted, this, &LeaderboardTable::openHeaderMenu);
    connect(this, &FrozenTable::columnMoved, this, [this](int from, int to) {
        std::vector<api::TrialColumn> columns = m_board.trials().columns();
        const api::TrialColumn moved = columns.at(from);
        columns.erase(columns.begin() + from);
        columns.insert(columns.begin() + to, moved);
        m_board.chooseColumns(columns);
    });
}

void LeaderboardTable::openChooser(QWidget* anchor) {
    const TrialModel& trials = m_board.trials();
    std::vector<api::TrialColumn> offered = trials.titles().offered();
    std::erase_if(offered,
                  [](const auto& one) { return one.kind == ColumnKind::Id || one.kind == ColumnKind::Experiment; });
    offered.insert(offered.begin(), curveColumn);
    ColumnChooser::pickMany(
        anchor, trials.titles(), offered, {trials.columns().begin() + 1, trials.columns().end()},
        [this](ColumnChooser::Columns chosen) {
            if (chosen.empty()) {
                m_board.view().set(widthsKey, {});
            }
            // Those that are shown keep their order. New ones go next to the first, where they are seen.
            const std::vector<api::TrialColumn>& before = m_board.trials().columns();
            ColumnChooser::Columns columns = before;
            std::erase_if(columns, [&](const auto& one) { return std::ranges::count(chosen, one) == 0; });
            std::erase_if(chosen, [&](const auto& one) { return std::ranges::count(before, one) > 0; });
            columns.insert(afterFirstColumns(columns), chosen.begin(), chosen.end());
            m_board.chooseColumns(columns);
            followColumns();
        });
}

void LeaderboardTable::addColumn(const api::TrialColumn& column) {
    if (std::vector<api::TrialColumn> columns = m_board.trials().columns(); std::ranges::count(columns, column) == 0) {
        columns.insert(afterFirstColumns(columns), column);
        m_board.chooseColumns(columns);
    }
}

void LeaderboardTable::followColumns() {
    const std::vector<api::TrialColumn>& columns = m_board.trials().columns();
    setFrozenColumns(static_cast<int>(afterFirstColumns(columns) - columns.begin()));
    followOrder();
    fit(true);
    // A selection is one of cells, and new columns are not part of it.
    m_isSyncing = false;
    showSelection();
}

void LeaderboardTable::followOrder() {
    const std::vector<api::TrialColumn>& columns = m_board.trials().columns();
    const auto sorted = std::ranges::find(columns, m_board.sortedBy());
    header()->setSortIndicator(sorted == columns.end() ? -1 : static_cast<int>(sorted - columns.begin()),
                               m_board.isDescending() ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void LeaderboardTable::fit(bool mayShrink) {
    const auto widths = m_board.view().get<ColumnWidths>(widthsKey);
    std::map<int, int> chosen;
    for (int column = 0; column < m_board.trials().columnCount(); ++column) {
        if (const auto width = widths.find(m_board.trials().columns()[column]); width != widths.end()) {
            chosen[column] = width->second;
        }
    }
    fitColumns(chosen, mayShrink);
    // One trial's change may alter the colour and the digits of all.
    repaintRows();
}

void LeaderboardTable::keepWidth(int column, int width) {
    auto widths = m_board.view().get<ColumnWidths>(widthsKey);
    widths[m_board.trials().columns().at(column)] = width;
    m_board.view().set(widthsKey, widths);
}

void LeaderboardTable::openHeaderMenu(int column, const QPoint& at) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& text, const std::function<void()>& callback) {
        menu->addAction(text, this, callback);
    };
    if (column > 0) {
        const api::TrialColumn own = m_board.trials().columns().at(column);
        const auto replaceWith = [this, own](const std::optional<api::TrialColumn>& other) {
            std::vector<api::TrialColumn> columns = m_board.trials().columns();
            std::erase(columns, other.value_or(own));
            std::ranges::replace(columns, own, other.value_or(own));
            m_board.chooseColumns(columns);
        };
        if (own != curveColumn) {
            offer(tr("Colour by this column"), [this, own] { m_board.colourBy(own); });
            offer(tr("Group by this column"), [this, own] { m_board.setGrouping(Grouping{own}); });
        }
        offer(tr("Hide this column"), [replaceWith] { replaceWith({}); });
        menu->addSeparator();
        for (const ColumnKind kind :
             {ColumnKind::Metric, ColumnKind::Last, ColumnKind::Min, ColumnKind::Max, ColumnKind::AtBest}) {
            if (const api::TrialColumn other{kind, own.name, own.group}; own.isOfMetric() && other != own) {
                offer(kindText(other), [replaceWith, other] { replaceWith(other); });
            }
        }
        menu->addSeparator();
    }
    offer(tr("Choose the columns…"), [this] { openChooser(header()); });
    menu->popup(at);
}

void LeaderboardTable::showSelection() {
    if (m_isSyncing) {
        return;
    }
    const QScopedValueRollback syncing(m_isSyncing, true);
    const auto isSelected = [&](int row) {
        return row < m_board.rowCount() && m_board.selected().contains(m_board.at(row).trial.id);
    };
    QItemSelection rows;
    for (int row = 0; !m_board.selected().empty() && row < m_board.rowCount(); ++row) {
        if (const int first = row; isSelected(first)) {
            while (isSelected(row + 1)) {
                ++row;
            }
            rows.select(m_board.index(first, 0), m_board.index(row, m_board.columnCount() - 1));
        }
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.isEmpty()) {
        scrollTo(rows.front().topLeft());
    }
}

void LeaderboardTable::takeSelection() {
    if (m_isSyncing) {
        return;
    }
    const QScopedValueRollback syncing(m_isSyncing, true);
    std::set<TrialId> trials;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
            trials.insert(m_board.at(row).trial.id);
        }
    }
    m_board.select(std::move(trials));
}

} // namespace thresher::gui
