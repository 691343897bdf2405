#pragma once

#include "gui/master/model.h"

#include <QGraphicsItem>

#include <set>

namespace thresher::gui {

struct RungMark {
    std::int64_t step = 0;
    QString label;
};

/// What a chart shows.
struct Plot {
    std::vector<Curve> curves;
    std::vector<RungMark> rungs;
    /// If there are any, the others fade.
    std::set<TrialId> highlighted;
};

/// Paints all curves in one item, because Qt Charts takes a millisecond for each series on every change of range.
class CurveItem : public QGraphicsItem {
public:
    CurveItem(const Plot& plot, QGraphicsItem* parent) : QGraphicsItem(parent), m_plot(plot) {}

    /// `values` is the part of the plane, steps by values, that `area` shows.
    void setView(const QRectF& area, const QRectF& values);

    [[nodiscard]] QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    [[nodiscard]] QPointF positionOf(const Point& point) const;
    void paintRungs(QPainter& painter, const QColor& ink) const;
    void paintCurve(QPainter& painter, const Curve& curve) const;
    void paintLine(QPainter& painter, const Points& points) const;

    const Plot& m_plot;
    QRectF m_area;
    QRectF m_values;
};

} // namespace thresher::gui
