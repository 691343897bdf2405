#include "gui/pages/experiment/leaderboard_view.h"

#include "common/config/search_methods.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/experiment/grouping_choice.h"
#include "gui/pages/experiment/leaderboard_table.h"
#include "gui/pages/experiment/trial_actions.h"
#include "gui/pages/shared/filter_field.h"
#include "gui/pages/shared/groups_table.h"
#include "gui/pages/shared/table_export_menu.h"
#include "gui/session/refresher.h"

#include <QKeyEvent>

namespace thresher::gui {

LeaderboardView::LeaderboardView(AppContext& app, Leaderboard& board)
    : m_board(board), m_table(new LeaderboardTable(app.session(), board)), m_groups(new GroupsTable),
      m_grouping(new GroupingChoice(board)), m_status(new LineLabel(TextRole::Caption)),
      m_clearBrushes(makeButton(tr("Clear the brushes"), "close", [this] { m_board.setBrushes({}); })),
      m_narrow(makeButton(tr("Search here…"), "sliders", [this] { Q_EMIT narrowingWanted(); })),
      m_columns(makeButton(tr("Columns"), "columns", [this] { m_table->openChooser(m_columns); })),
      m_placeholder(new Placeholder(m_table)) {
    auto* filter = new FilterField(board.trials().titles());
    const auto* actions = new TrialActions(app, board, *m_table);
    auto* exports = new TableExportMenu(app.session(), this, [this] {
        if (m_groups->isHidden()) {
            return m_board.plainTable();
        }
        // Away from the window, nothing else would say what the numbers are.
        PlainTable table = m_groups->plainTable();
        table.titles[1] +=
            QString(" (%1; %2)")
                .arg(m_board.trials().titleOf({ColumnKind::Result}), m_board.lengths().textOfStep(m_board.groupStep()));
        return table;
    });
    m_groups->hide();
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_status->setMinimumWidth(m_status->minimumSizeHint().width());
    setLayout(column({row({{filter, 2},
                           m_grouping,
                           {m_status, 3},
                           m_columns,
                           makeButton(actions->compare()),
                           exports->makeButton()}),
                      row({m_clearBrushes, m_narrow, {}}),
                      {m_table, 1},
                      {m_groups, 1}},
                     6));

    auto* refresher = new Refresher(app.session(), this, 200, [this] { refresh(); });
    connect(&board, &Leaderboard::changed, refresher, &Refresher::markStale);
    connect(&board, &Leaderboard::setUpChanged, refresher, &Refresher::restart);
    connect(filter, &FilterField::typed, &board, &Leaderboard::setFilterText);
    connect(&board, &Leaderboard::filterTextChanged, this, [this, filter] { filter->setText(m_board.filterText()); });
    connect(&board, &Leaderboard::modelReset, m_placeholder, &Placeholder::showLoading);
    connect(m_groups, &GroupsTable::trialsPicked, &board, &Leaderboard::select);
    connect(&board, &Leaderboard::selectionChanged, this, [this] {
        if (m_board.selected().empty()) {
            m_groups->clearSelection();
        }
    });
    onThemeChange(this, [refresher] { refresher->markStale(); });
}

void LeaderboardView::showEvent(QShowEvent* /*event*/) {
    window()->installEventFilter(this);
}

bool LeaderboardView::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && isVisible()) {
        m_board.select({});
    }
    return false;
}

void LeaderboardView::refresh() {
    QPalette colours;
    if (!m_board.filterProblem().isEmpty()) {
        colours.setColor(QPalette::PlaceholderText, theme().bad);
    }
    m_status->setPalette(colours);
    m_status->setText(statusText());
    m_clearBrushes->setVisible(!m_board.brushes().empty());
    m_narrow->setVisible(std::ranges::any_of(m_board.trials().searched(),
                                             [&](const auto& one) { return m_board.brushes().contains(one); }) &&
                         !traitsOfMethod(m_board.experiment().searcher).coversGrid());
    m_grouping->showLengths();
    const bool hasGroups = !m_board.groups().empty();
    // Statistics of only those values that have come would be wrong ones.
    if (!m_board.lengths().isLoading() || m_groups->isHidden() || !hasGroups) {
        m_groups->setGroups(m_board.lengths().isLoading() || m_board.lengths().failure() ? std::vector<TrialGroup>()
                                                                                         : m_board.groups());
    }
    m_groups->setVisible(hasGroups);
    m_table->setVisible(!hasGroups);
    m_columns->setVisible(!hasGroups);
    if (m_board.rowCount() > 0) {
        m_placeholder->hide();
    } else if (m_board.trials().rowCount() > 0) {
        m_placeholder->showMessage("search", tr("No trial matches"), {}, tr("Show all trials"), [this] {
            m_board.setFilterText({});
            m_board.setBrushes({});
        });
    }
}

QString LeaderboardView::statusText() const {
    const TrialModel& trials = m_board.trials();
    if (!m_board.filterProblem().isEmpty()) {
        return m_board.filterProblem();
    }
    if (m_board.grouping() && m_board.lengths().failure()) {
        return textOf(m_board.lengths().failure());
    }
    if (const int row = m_board.selected().size() == 1 ? trials.rowOf(*m_board.selected().begin()) : -1;
        row >= 0 && trials.rows()[row].trial.reason) {
        return m_board.nameOf(*m_board.selected().begin()) + " · " + textOf(trials.rows()[row].trial.reason);
    }
    QStringList parts{m_board.rowCount() == trials.rowCount()
                          ? tr("%n trial(s)", nullptr, trials.rowCount())
                          : tr("%1 of %n trial(s)", nullptr, trials.rowCount()).arg(valueText(m_board.rowCount()))};
    if (const auto hidden =
            std::ranges::count_if(trials.rows(), [](const TrialModel::Row& row) { return row.trial.marks.isHidden; });
        hidden > 0) {
        parts << tr("%1 hidden").arg(valueText(hidden));
    }
    if (m_board.selected().size() > 1) {
        parts << tr("%1 selected").arg(valueText(m_board.selected().size()));
    }
    if (std::ssize(m_board.groups()) > GroupsTable::mostListed) {
        parts << tr("the best %1 groups").arg(GroupsTable::mostListed);
    }
    return parts.join(" · ");
}

} // namespace thresher::gui
