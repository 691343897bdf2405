#pragma once

#include "gui/models/leaderboard.h"
#include "gui/pages/shared/curves_pane.h"

namespace thresher::gui {

/// The curves of a leaderboard's trials, or of its groups.
class TrialCurves : public CurvesPane {
    Q_OBJECT

public:
    TrialCurves(Session& session, Leaderboard& board);
};

} // namespace thresher::gui
