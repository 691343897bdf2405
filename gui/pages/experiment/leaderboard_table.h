#pragma once

#include "gui/look/frozen_table.h"
#include "gui/models/leaderboard.h"

namespace thresher::gui {

class TrialCell;

/// The leaderboard's rows, with its selection and its order, and the choice of its columns.
class LeaderboardTable : public FrozenTable {
    Q_OBJECT

public:
    LeaderboardTable(Session& session, Leaderboard& board);

    [[nodiscard]] TrialCell& cells() const { return *m_cells; }
    void openChooser(QWidget* anchor);
    /// Next to the first columns, unless it is shown already.
    void addColumn(const api::TrialColumn& column);

private:
    void followColumns();
    void followOrder();
    void fit(bool mayShrink);
    void keepWidth(int column, int width);
    void openHeaderMenu(int column, const QPoint& at);
    void showSelection();
    void takeSelection();

    Leaderboard& m_board;
    TrialCell* m_cells;
    bool m_isSyncing = false;
};

} // namespace thresher::gui
