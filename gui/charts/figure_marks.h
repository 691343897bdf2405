#pragma once

#include "gui/charts/figure_frame.h"

namespace thresher::gui {

/// What a chart draws besides its lines, and its key explains.
enum class ChartMark : std::uint8_t { Beyond, NotFinite, Restart, Superseded };

/// Those that the figure has in that view.
std::set<ChartMark> marksIn(const Figure& figure, const Viewport& view);
QString meaningOf(ChartMark mark);
/// As a key shows it, around `centre`.
void paintMark(QPainter& painter, ChartMark mark, const QPointF& centre, const QColor& colour);

/// The marks and ends of those curves that fade, or of the others.
void paintCurveMarks(QPainter& painter, const FigureFrame& frame, bool ofFaded);
/// One beyond the axes is an arrow at their edge.
void paintDots(QPainter& painter, const FigureFrame& frame);

} // namespace thresher::gui
