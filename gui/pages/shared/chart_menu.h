#pragma once

#include "gui/pages/shared/curve_chart.h"

class QMenu;

namespace thresher::gui {

/// Adds what can be done with one chart.
void addChartActions(QMenu& menu, CurveChart& chart, CurveState& state);

} // namespace thresher::gui
