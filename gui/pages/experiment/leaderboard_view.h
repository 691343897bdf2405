#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QWidget>

class QPushButton;

namespace thresher::gui {

class GroupingChoice;
class GroupsTable;
class LeaderboardTable;
class LineLabel;
class Placeholder;

/// The table of an experiment's trials, or of their groups, with the filter and the grouping that all views follow.
class LeaderboardView : public QWidget {
    Q_OBJECT

public:
    LeaderboardView(AppContext& app, Leaderboard& board);

    [[nodiscard]] Placeholder& placeholder() const { return *m_placeholder; }

Q_SIGNALS:
    /// The user wants the search narrowed to the brushed ranges.
    void narrowingWanted();

protected:
    void showEvent(QShowEvent* event) override;
    /// An Escape that nothing on the page has used clears the selection.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    [[nodiscard]] QString statusText() const;

    Leaderboard& m_board;
    LeaderboardTable* m_table;
    GroupsTable* m_groups;
    GroupingChoice* m_grouping;
    LineLabel* m_status;
    QPushButton* m_clearBrushes;
    QPushButton* m_narrow;
    QPushButton* m_columns;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
