#pragma once

#include "gui/models/leaderboard.h"

#include <QWidget>

class QComboBox;

namespace thresher::gui {

/// Chooses what the trials are grouped by, and the length at which the groups are compared.
class GroupingChoice : public QWidget {
    Q_OBJECT

public:
    explicit GroupingChoice(Leaderboard& board);

    /// Offers the lengths that the trials have reached by now.
    void showLengths();

private:
    void showGroupings();
    void choose(int index);

    Leaderboard& m_board;
    QComboBox* m_grouping;
    QComboBox* m_length;
    std::vector<std::optional<Grouping>> m_groupings;
    std::vector<std::int64_t> m_steps;
};

} // namespace thresher::gui
