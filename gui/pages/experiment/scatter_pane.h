#pragma once

#include "gui/charts/plot.h"
#include "gui/look/widgets.h"
#include "gui/models/leaderboard.h"
#include "gui/session/refresher.h"

class QCheckBox;

namespace thresher::gui {

class ColumnBox;
class Placeholder;

/// A dot for each trial, over any two columns. It is the larger, the longer the trial has trained.
class ScatterPane : public Card {
    Q_OBJECT

public:
    ScatterPane(Session& session, Leaderboard& board);

private:
    /// 0 is x, and 1 is y. It also sets that axis's controls.
    Dimension showDimension(std::size_t axis);
    void draw();

    Leaderboard& m_board;
    Plot* m_plot;
    std::array<ColumnBox*, 2> m_choices;
    std::array<QCheckBox*, 2> m_logs;
    QCheckBox* m_fitsAll;
    QLabel* m_note = new LineLabel(TextRole::Caption);
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
