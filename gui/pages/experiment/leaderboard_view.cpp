#include "gui/pages/experiment/leaderboard_view.h"

#include "common/config/search_methods.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"
#include "gui/pages/experiment/sparklines.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>

namespace thresher::gui {

LeaderboardView::LeaderboardView(AppContext& app, Leaderboard& board)
    : m_app(app), m_board(board), m_table(new QTreeView),
      m_groups(
          makeListing(tr("Groups"), {tr("Group"), tr("Mean"), tr("Standard deviation"), tr("Results"), tr("Trials")})),
      m_filter(makeSearchField(tr("Filter"), tr("Filter, such as: steps > 100 completed"))),
      m_grouping(makeChoice(tr("Grouping"))), m_count(new LineLabel(TextRole::Caption)),
      m_clearBrushes(makeButton(tr("Clear the brushes"), "close", [this] { m_board.setBrushes({}); })),
      m_narrow(makeButton(tr("Search here…"), "sliders", [this] { Q_EMIT narrowingWanted(); })),
      m_placeholder(new Placeholder(m_table)) {
    setUpTable(*m_table, tr("Trials"));
    m_table->setModel(&board);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->setSortingEnabled(true);
    m_table->setDragDropMode(QAbstractItemView::DragOnly);
    m_table->setItemDelegateForColumn(TrialModel::Sparkline, new Sparklines(app.session(), board, *m_table));
    m_table->header()->setContextMenuPolicy(Qt::CustomContextMenu);
    m_groups->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_groups->hide();
    m_filter->setMinimumWidth(fontMetrics().horizontalAdvance(m_filter->placeholderText()) + 56);
    QHBoxLayout* controls = row({m_filter, m_grouping, m_clearBrushes, m_narrow, {m_count, 1}});
    setLayout(column({controls, {m_table, 1}, {m_groups, 1}}));
    addTrialActions();
    controls->addWidget(makeButton(m_table->actions().at(2)));

    m_typing.setSingleShot(true);
    connect(m_filter, &QLineEdit::textChanged, this, [this] { m_typing.start(200); });
    connect(&m_typing, &QTimer::timeout, this, [this] {
        m_filterProblem = m_board.setFilterText(m_filter->text());
        showCounts();
    });
    connect(m_grouping, &QComboBox::activated, this, [this](int index) {
        const auto searched = m_board.trials().experiment().searched.size();
        m_board.setGrouping(index == 0
                                ? std::nullopt
                                : std::optional(Leaderboard::Grouping{(index - 1) % searched, index - 1U >= searched}));
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LeaderboardView::takeSelection);
    connect(m_table, &QTreeView::activated, this,
            [this](const QModelIndex& index) { Q_EMIT m_app.trialWanted(m_board.at(index.row()).trial.id); });
    connect(m_table->header(), &QWidget::customContextMenuRequested, this, &LeaderboardView::chooseColumns);
    connect(&board, &Leaderboard::modelReset, this, &LeaderboardView::reset);
    connect(&board, &Leaderboard::selectionChanged, this, &LeaderboardView::showSelection);
    connect(&board, &Leaderboard::changed,
            new Refresher(app.session(), this, 200,
                          [this] {
                              showCounts();
                              showGroups();
                          }),
            &Refresher::markStale);
}

void LeaderboardView::addTrialActions() {
    const auto offer = [this](const QString& text, const QString& symbol,
                              const std::function<void(TrialId)>& callback) {
        QAction* action = makeAction(this, text, symbol, [this, callback] { callback(*m_board.selected().begin()); });
        action->setEnabled(false);
        connect(&m_board, &Leaderboard::selectionChanged, action,
                [this, action] { action->setEnabled(!m_board.selected().empty()); });
        m_table->addAction(action);
    };
    offer(tr("Open the trial"), "chart", [this](TrialId trial) { Q_EMIT m_app.trialWanted(trial); });
    offer(tr("Compare"), "compare",
          [this](TrialId /*first*/) { m_app.compare({m_board.selected().begin(), m_board.selected().end()}); });
    offer(tr("Download its checkpoint…"), "download",
          [this](TrialId trial) { Q_EMIT m_app.downloadWanted(m_board.trials().experiment().id, trial, {}); });
    offer(tr("Fork with its values"), "sliders",
          [this](TrialId trial) { Q_EMIT m_app.forkWanted(m_board.trials().experiment().id, Block::ofTrial(trial)); });
    offer(tr("Stop"), "stop", [this](TrialId /*first*/) {
        confirm(this, tr("Stop the selected trials? They are asked to save and exit, and the search goes on."),
                tr("Stop them"), [this, trials = m_board.selected()] {
                    std::ranges::for_each(trials,
                                          [&](TrialId id) { m_app.session().request(api::StopTrial{id}, this); });
                });
    });
    offer(tr("Revive"), "play", [this](TrialId /*first*/) {
        std::ranges::for_each(m_board.selected(),
                              [&](TrialId id) { m_app.session().request(api::ReviveTrial{id}, this); });
    });
}

void LeaderboardView::reset() {
    const QSignalBlocker quiet(m_filter);
    m_filter->clear();
    m_filterProblem.clear();
    m_grouping->clear();
    m_grouping->addItem(tr("No groups"));
    const std::vector<std::string>& searched = m_board.trials().experiment().searched;
    for (const QString& pattern : {tr("Group by %1"), tr("Average over %1")}) {
        std::ranges::for_each(searched,
                              [&](const std::string& name) { m_grouping->addItem(pattern.arg(textOf(name))); });
    }
    m_grouping->setVisible(!searched.empty());
    m_table->sortByColumn(TrialModel::Metric, Qt::AscendingOrder);
    // Wide enough for any value from the start, so that columns do not jump as results come in.
    const int widestValue = fontMetrics().horizontalAdvance("-0.0008888") + 16;
    int widestState = 0;
    for (std::size_t state = 0; state < enumNames(TrialState{}).size(); ++state) {
        widestState =
            std::max(widestState, fontMetrics().horizontalAdvance(textOf(static_cast<TrialState>(state))) + 20);
    }
    for (int column = 0; column < m_board.columnCount(); ++column) {
        m_table->setColumnHidden(column, false);
        m_table->setColumnWidth(column, std::max(column == TrialModel::State ? widestState : widestValue,
                                                 m_table->header()->sectionSizeHint(column)));
    }
    m_placeholder->showLoading();
}

void LeaderboardView::showSelection() {
    if (m_isSyncing) {
        return;
    }
    const QScopedValueRollback syncing(m_isSyncing, true);
    QItemSelection rows;
    for (const TrialId trial : m_board.selected()) {
        if (const QModelIndex index = m_board.mapFromSource(m_board.trials().index(m_board.trials().rowOf(trial), 0));
            index.isValid()) {
            rows.select(index, index);
            m_table->scrollTo(index);
        }
    }
    m_table->selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void LeaderboardView::takeSelection() {
    if (m_isSyncing) {
        return;
    }
    const QScopedValueRollback syncing(m_isSyncing, true);
    std::set<TrialId> trials;
    for (const QItemSelectionRange& range : m_table->selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && row <= range.bottom(); ++row) {
            trials.insert(m_board.at(row).trial.id);
        }
    }
    m_board.select(std::move(trials));
}

void LeaderboardView::showCounts() {
    const int all = m_board.trials().rowCount();
    const QString count = m_board.rowCount() == all
                              ? tr("Trials: %1").arg(valueText(all))
                              : tr("Trials: %1 of %2").arg(valueText(m_board.rowCount()), valueText(all));
    m_count->setText(m_filterProblem.isEmpty() ? count : m_filterProblem);
    m_clearBrushes->setVisible(!m_board.brushes().empty());
    m_narrow->setVisible(m_board.brushes().size() > m_board.brushes().count(TrialModel::Metric) &&
                         !traitsOfMethod(m_board.experiment().searcher).coversGrid());
    if (m_board.rowCount() > 0) {
        m_placeholder->hide();
    } else if (all > 0) {
        m_placeholder->showMessage("search", tr("No trial matches"), {}, tr("Show all trials"), [this] {
            m_filter->clear();
            m_board.setBrushes({});
        });
    }
}

void LeaderboardView::showGroups() {
    constexpr int mostGroups = 500;
    const std::vector<TrialGroup> groups = m_board.groups();
    const int count = std::min(static_cast<int>(groups.size()), mostGroups);
    trimListing(*m_groups, count);
    for (int place = 0; place < count; ++place) {
        const auto& [name, trials, spread, plainName, colour] = groups[place];
        setListingRow(*m_groups, place,
                      {name, spread.count > 0 ? valueText(spread.mean) : QString(),
                       spread.count > 1 ? valueText(spread.deviation()) : QString(), valueText(spread.count),
                       valueText(trials.size())},
                      dotIcon(colour));
    }
    m_groups->setVisible(count > 0);
    m_table->setVisible(count == 0);
}

void LeaderboardView::chooseColumns(const QPoint& at) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 1; column < m_board.columnCount(); ++column) {
        QAction* action = menu->addAction(m_board.trials().titleOf(column).replace('&', "&&"), this,
                                          [this, column](bool isShown) { m_table->setColumnHidden(column, !isShown); });
        action->setCheckable(true);
        action->setChecked(!m_table->isColumnHidden(column));
    }
    menu->popup(m_table->header()->mapToGlobal(at));
}

} // namespace thresher::gui
