#pragma once

#include "gui/charts/figure.h"
#include "gui/look/theme.h"

#include <QPainter>

namespace thresher::gui {

/// A figure's axes within some bounds: where everything lies, and their ticks, titles and rules.
class FigureFrame {
public:
    struct Style {
        Theme colours;
        QFont font;
        QLocale locale;
        /// Only lines and text, and so few points that the file stays small.
        bool isVector = false;
        /// On screen, speed goes before smoothness when there is much to draw.
        bool isOnScreen = true;
        /// For a chart under a heading: no title of y, and that of x in the row of its ticks.
        bool isCompact = false;
    };

    FigureFrame(const Figure& figure, const Viewport& view, const QRectF& bounds, Style style);

    [[nodiscard]] const Figure& figure() const { return m_figure; }
    [[nodiscard]] const Viewport& view() const { return m_view; }
    [[nodiscard]] const Style& style() const { return m_style; }
    /// Within the axes.
    [[nodiscard]] const QRectF& area() const { return m_area; }
    [[nodiscard]] QPointF toScreen(const QPointF& position) const;
    /// On the edge of the area, for a position beyond it.
    [[nodiscard]] QPointF toArea(const QPointF& position) const;
    [[nodiscard]] QPointF toPosition(const QPointF& onScreen) const;
    /// Whether others are highlighted, and this one is not.
    [[nodiscard]] bool fades(std::optional<TrialId> trial) const;
    [[nodiscard]] QColor inkOf(const QColor& colour, std::optional<TrialId> trial) const;

    void paint(QPainter& painter) const;

private:
    void paintY(QPainter& painter) const;
    void paintX(QPainter& painter) const;
    void paintRules(QPainter& painter) const;
    void writeTitle(QPainter& painter, const QRectF& box, const QString& title) const;
    [[nodiscard]] QPen gridPen() const;
    [[nodiscard]] QColor textColour() const;

    const Figure& m_figure;
    Viewport m_view;
    QRectF m_bounds;
    Style m_style;
    QFontMetricsF m_metrics;
    bool m_hasHighlights;
    std::vector<Tick> m_yTicks;
    QRectF m_area;
};

} // namespace thresher::gui
