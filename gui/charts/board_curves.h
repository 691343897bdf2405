#pragma once

#include "gui/charts/curve_content.h"

namespace thresher::gui {

class Leaderboard;

/// In an experiment's view: how many of the best trials are charted. Without it, all are.
inline constexpr const char* chartedBestKey = "chartedBest";

/// The trials or groups of a leaderboard, set up as its view says.
CurveContent curvesOf(Leaderboard& board);

} // namespace thresher::gui
