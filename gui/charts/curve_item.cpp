#include "gui/charts/curve_item.h"

#include "gui/models/display.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

#include <cmath>

namespace thresher::gui {
namespace {

constexpr double markerRadius = 3;
/// Room above the plot for the rungs' labels.
constexpr double labelHeight = 20;
/// Beyond this, a wide antialiased line takes too long to paint, and its points are too dense to gain from it.
constexpr std::size_t mostSmoothPoints = 400;

} // namespace

void CurveItem::setView(const QRectF& area, const QRectF& values) {
    prepareGeometryChange();
    m_area = area;
    m_values = values;
    update();
}

QRectF CurveItem::boundingRect() const {
    return m_area.adjusted(-2 * markerRadius, -labelHeight, 2 * markerRadius, 2 * markerRadius);
}

void CurveItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* /*widget*/) {
    if (m_plot.curves.empty() || m_values.isEmpty()) {
        return;
    }
    painter->setClipRect(boundingRect());
    paintRungs(*painter, option->palette.color(QPalette::PlaceholderText));
    for (const bool onTop : {false, true}) {
        for (const Curve& curve : m_plot.curves) {
            if (m_plot.highlighted.contains(curve.trial) == onTop) {
                paintCurve(*painter, curve);
            }
        }
    }
}

QPointF CurveItem::positionOf(const Point& point) const {
    const double across = (static_cast<double>(point.step) - m_values.left()) / m_values.width();
    const double up = std::isfinite(point.value) ? (point.value - m_values.top()) / m_values.height() : 1;
    return {m_area.left() + (across * m_area.width()), m_area.bottom() - (std::clamp(up, -1.0, 2.0) * m_area.height())};
}

void CurveItem::paintRungs(QPainter& painter, const QColor& ink) const {
    painter.setPen(QPen(ink, 1, Qt::DashLine));
    double labelsEnd = -INFINITY;
    for (const RungMark& rung : m_plot.rungs) {
        const double x = positionOf({.step = rung.step}).x();
        if (x < m_area.left() || x > m_area.right() + 1) {
            continue;
        }
        painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        const double width = painter.fontMetrics().horizontalAdvance(rung.label) + 8;
        const double left = std::max(m_area.left(), std::min(x - (width / 2), m_area.right() - width));
        if (left >= labelsEnd) {
            painter.drawText(QRectF(left, m_area.top() - labelHeight, width, labelHeight), Qt::AlignCenter, rung.label);
            labelsEnd = left + width;
        }
    }
}

void CurveItem::paintCurve(QPainter& painter, const Curve& curve) const {
    const bool isHighlighted = m_plot.highlighted.contains(curve.trial);
    const bool isSmooth = curve.points.size() <= mostSmoothPoints;
    QColor colour = colourOf(curve.trial);
    colour.setAlphaF(isHighlighted || m_plot.highlighted.empty() ? 1 : 0.25F);
    painter.setRenderHint(QPainter::Antialiasing, isSmooth);
    painter.setPen(QPen(colour, 1, Qt::DotLine));
    for (const Points& piece : curve.superseded) {
        paintLine(painter, piece);
    }
    const double width = isHighlighted ? 2.5 : 1.4;
    painter.setPen(QPen(colour, isSmooth ? width : 1));
    paintLine(painter, curve.points);
    // A dot where it ends shows where a trial was cut, and shows a curve of one point at all.
    if (!curve.points.empty() && std::isfinite(curve.points.back().value)) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(positionOf(curve.points.back()), markerRadius, markerRadius);
    }
}

/// A value that is not finite breaks the line, and is marked with a cross at the top.
void CurveItem::paintLine(QPainter& painter, const Points& points) const {
    QPolygonF line;
    for (const Point& point : points) {
        const QPointF at = positionOf(point);
        if (std::isfinite(point.value)) {
            line << at;
            continue;
        }
        painter.drawPolyline(std::exchange(line, {}));
        for (const QPointF arm : {QPointF(markerRadius, markerRadius), QPointF(markerRadius, -markerRadius)}) {
            painter.drawLine(at - arm, at + arm);
        }
    }
    painter.drawPolyline(line);
}

} // namespace thresher::gui
