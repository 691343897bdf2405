#pragma once

class QChartView;

namespace thresher::gui {

/// Gives the chart and its axes the view's colours and font. Call it again when the palette changes.
void applyChartStyle(const QChartView& view);

} // namespace thresher::gui
