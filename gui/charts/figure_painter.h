#pragma once

#include "gui/charts/figure_frame.h"

namespace thresher::gui {

/// Paints a figure into its frame, for the screen or for a file.
class FigurePainter {
public:
    explicit FigurePainter(FigureFrame frame);

    void paint(QPainter& painter) const;
    /// Once more, and bolder: the curve under the pointer.
    void emphasise(QPainter& painter, const Series& series) const;

private:
    struct Stroke {
        std::span<const QPointF> points;
        QColor colour;
        Qt::PenStyle style = Qt::SolidLine;
        /// Null if its x does not only rise.
        const Line* line = nullptr;
    };

    /// Those that fade, or the others.
    void paintCurves(QPainter& painter, bool ofFaded) const;
    void paintBand(QPainter& painter, const Trace& trace, QColor wash) const;
    void paintStrokes(QPainter& painter, const std::vector<Stroke>& strokes, double width) const;
    void paintDense(QPainter& painter, const std::vector<Stroke>& strokes) const;
    [[nodiscard]] Stroke strokeOf(const Line& line, const QColor& colour, Qt::PenStyle style) const;
    [[nodiscard]] Stroke strokeOf(const Trace& trace, const QColor& colour, Qt::PenStyle style) const;
    /// On screen, between its gaps, and cut down to the lowest and highest of each few pixels if it has too many
    /// points.
    [[nodiscard]] std::vector<QPolygonF> piecesOf(const Stroke& stroke) const;

    FigureFrame m_frame;
    std::size_t m_mostPoints;
};

} // namespace thresher::gui
