#pragma once

#include "gui/charts/figure.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {

/// Paints a figure with its axes, for the screen or for a file.
class FigurePainter {
public:
    struct Style {
        Theme colours;
        QFont font;
        QLocale locale;
        /// Only lines and text, and so few points that the file stays small.
        bool isVector = false;
        /// On screen, speed goes before smoothness when there is much to draw.
        bool isOnScreen = true;
    };

    FigurePainter(const Figure& figure, const Viewport& view, const QRectF& bounds, Style style);

    /// Within the axes.
    [[nodiscard]] const QRectF& area() const { return m_area; }
    [[nodiscard]] QPointF toScreen(const QPointF& position) const;
    [[nodiscard]] QPointF toPosition(const QPointF& onScreen) const;
    void paint(QPainter& painter) const;

private:
    struct Stroke {
        const Line* line = nullptr;
        QColor colour;
    };

    void paintAxes(QPainter& painter) const;
    void paintRules(QPainter& painter) const;
    void paintBands(QPainter& painter) const;
    void paintStrokes(QPainter& painter, const std::vector<Stroke>& strokes, double width) const;
    void paintDense(QPainter& painter, const std::vector<Stroke>& strokes) const;
    void paintMarks(QPainter& painter, const Series& series) const;
    void paintDots(QPainter& painter) const;
    /// On screen, between its gaps, and cut down to the lowest and highest of each few pixels if it has too many
    /// points.
    [[nodiscard]] std::vector<QPolygonF> piecesOf(const Line& line) const;
    [[nodiscard]] QColor inkOf(const QColor& colour, bool isHighlighted) const;

    const Figure& m_figure;
    Viewport m_view;
    QRectF m_bounds;
    Style m_style;
    QFontMetricsF m_metrics;
    bool m_fades;
    std::vector<Tick> m_yTicks;
    QRectF m_area;
    std::size_t m_mostPoints;
};

} // namespace thresher::gui
