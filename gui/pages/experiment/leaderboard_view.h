#pragma once

#include "gui/models/app_context.h"
#include "gui/models/leaderboard.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QTreeView;
class QTreeWidget;

namespace thresher::gui {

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

private:
    void addTrialActions();
    void reset();
    void showSelection();
    void takeSelection();
    void showCounts();
    void showGroups();
    void chooseColumns(const QPoint& at);

    AppContext& m_app;
    Leaderboard& m_board;
    QTreeView* m_table;
    QTreeWidget* m_groups;
    QLineEdit* m_filter;
    QComboBox* m_grouping;
    LineLabel* m_count;
    QPushButton* m_clearBrushes;
    QPushButton* m_narrow;
    Placeholder* m_placeholder;
    QString m_filterProblem;
    QTimer m_typing;
    bool m_isSyncing = false;
};

} // namespace thresher::gui
