#include "gui/charts/figure_frame.h"

#include <algorithm>
#include <ranges>

namespace thresher::gui {

FigureFrame::FigureFrame(const Figure& figure, const Viewport& view, const QRectF& bounds, Style style)
    : m_figure(figure), m_view(view), m_bounds(bounds), m_style(std::move(style)), m_metrics(m_style.font),
      m_hasHighlights(figure.hasHighlights()) {
    const double line = m_metrics.height();
    const bool isCompact = m_style.isCompact;
    m_area = bounds.adjusted(0, line * (figure.rules.empty() ? 0.6 : 1.3), -line * (isCompact ? 0.5 : 1),
                             -line * (isCompact ? 1.35 : 2.6));
    m_yTicks = figure.y.ticks(view.y, m_area.height() / (line * (isCompact ? 1.5 : 2.2)), m_style.locale);
    // On screen it is wide enough for most labels from the start, so that zooming does not move the plot.
    double labels = m_style.isOnScreen ? m_metrics.horizontalAdvance(isCompact ? "0.00" : "0.0000") : 0;
    for (const Tick& tick : m_yTicks) {
        labels = std::max(labels, m_metrics.horizontalAdvance(tick.label));
    }
    m_area.setLeft(std::round(bounds.left() + labels + (line * (isCompact || figure.y.title.isEmpty() ? 0.6 : 1.9))));
    m_area = m_area.toRect();
}

QPointF FigureFrame::toScreen(const QPointF& position) const {
    // Far outside, QPainter's fixed-point numbers would overflow.
    constexpr double far = 30;
    return {m_area.left() + (std::clamp(m_view.x.shareOf(position.x()), -far, far) * m_area.width()),
            m_area.bottom() - (std::clamp(m_view.y.shareOf(position.y()), -far, far) * m_area.height())};
}

QPointF FigureFrame::toArea(const QPointF& position) const {
    return toScreen(
        {std::clamp(position.x(), m_view.x.low, m_view.x.high), std::clamp(position.y(), m_view.y.low, m_view.y.high)});
}

QPointF FigureFrame::toPosition(const QPointF& onScreen) const {
    return {m_view.x.at((onScreen.x() - m_area.left()) / m_area.width()),
            m_view.y.at((m_area.bottom() - onScreen.y()) / m_area.height())};
}

bool FigureFrame::fades(std::optional<TrialId> trial) const {
    return m_hasHighlights && trial && !m_figure.highlighted.contains(*trial);
}

QColor FigureFrame::inkOf(const QColor& colour, std::optional<TrialId> trial) const {
    return fades(trial) ? blend(m_style.colours.surface, colour, 0.28) : colour;
}

void FigureFrame::paint(QPainter& painter) const {
    painter.setFont(m_style.font);
    paintY(painter);
    paintX(painter);
    painter.setPen(QPen(m_style.isOnScreen ? m_style.colours.line : textColour(), gridPen().widthF()));
    painter.drawPolyline(QPolygonF{m_area.topLeft(), m_area.bottomLeft(), m_area.bottomRight()});
    paintRules(painter);
}

void FigureFrame::paintY(QPainter& painter) const {
    const double line = m_metrics.height();
    double free = INFINITY;
    for (const Tick& tick : m_yTicks) {
        const double y = toScreen({0, tick.position}).y();
        painter.setPen(gridPen());
        painter.drawLine(QLineF(m_area.left(), y, m_area.right(), y));
        if (y <= free) {
            painter.setPen(textColour());
            painter.drawText(
                QRectF(m_bounds.left(), y - line, m_area.left() - m_bounds.left() - (line * 0.4), 2 * line),
                Qt::AlignRight | Qt::AlignVCenter, tick.label);
            free = y - line;
        }
    }
    if (!m_style.isCompact) {
        painter.save();
        painter.translate(m_bounds.left(), m_area.bottom());
        painter.rotate(-90);
        writeTitle(painter, {0, line * 0.15, m_area.height(), line}, m_figure.y.title);
        painter.restore();
    }
}

void FigureFrame::paintX(QPainter& painter) const {
    const double line = m_metrics.height();
    const double top = m_area.bottom() + (line * 0.25);
    QRectF title(m_area.left(), top + (line * 1.1), m_area.width(), line);
    double end = m_bounds.right();
    if (m_style.isCompact) {
        const double width = std::min(m_metrics.horizontalAdvance(m_figure.x.title) + 2, m_area.width() / 2.5);
        title = {m_bounds.right() - width - 2, top, width, line};
        end = title.left() - 4;
    }
    writeTitle(painter, title, m_figure.x.title);
    double free = m_bounds.left();
    for (const Tick& tick :
         m_figure.x.ticks(m_view.x, m_area.width() / (line * (m_style.isCompact ? 3.2 : 5)), m_style.locale)) {
        const double x = toScreen({tick.position, 0}).x();
        const double width = m_metrics.horizontalAdvance(tick.label) + 4;
        painter.setPen(gridPen());
        painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        if (const QRectF box(x - (width / 2), top, width, line); box.left() >= free && box.right() <= end) {
            painter.setPen(textColour());
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, tick.label);
            free = box.right() + 2;
        }
    }
}

/// Labels go from the right, where rungs lie far apart, and move left to make room for one another.
void FigureFrame::paintRules(QPainter& painter) const {
    double end = m_bounds.right();
    for (const Tick& rule : std::views::reverse(m_figure.rules)) {
        if (!m_view.x.contains(rule.position)) {
            continue;
        }
        const double x = toScreen({rule.position, 0}).x();
        painter.setPen(QPen(blend(m_style.colours.surface, m_style.colours.muted, 0.6), 1, Qt::DashLine));
        painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        const double width = m_metrics.horizontalAdvance(rule.label) + 8;
        if (const double left = std::max(m_bounds.left(), std::min(x - (width / 2), end - width));
            left + width <= end && x <= left + width) {
            painter.setPen(m_style.colours.muted);
            painter.drawText(QRectF(left, m_bounds.top(), width, m_metrics.height()), Qt::AlignCenter, rule.label);
            end = left;
        }
    }
}

void FigureFrame::writeTitle(QPainter& painter, const QRectF& box, const QString& title) const {
    painter.setPen(textColour());
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip,
                     m_metrics.elidedText(title, Qt::ElideMiddle, box.width()));
}

QPen FigureFrame::gridPen() const {
    return {blend(m_style.colours.surface, m_style.colours.line, 0.55), m_style.isOnScreen ? 1 : 0.6};
}

QColor FigureFrame::textColour() const {
    return m_style.isOnScreen ? m_style.colours.muted : m_style.colours.text;
}

} // namespace thresher::gui
