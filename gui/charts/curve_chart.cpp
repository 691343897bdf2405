#include "gui/charts/curve_chart.h"

#include "gui/charts/chart_style.h"

#include <QValueAxis>

#include <cmath>

namespace thresher::gui {
namespace {

struct Extent {
    double low = INFINITY;
    double high = -INFINITY;

    void include(double value) {
        // Clamped, so that the span of a diverged loss does not overflow.
        low = std::min(low, std::max(value, -1e300));
        high = std::max(high, std::min(value, 1e300));
    }
};

/// Shows the extent with some margin, and puts about `ticks` ticks on round numbers.
void fit(QValueAxis& axis, Extent extent, double margin, double ticks, double finestTick) {
    if (extent.low > extent.high) {
        extent = {0, 1};
    }
    const double largest = std::max(std::abs(extent.low), std::abs(extent.high));
    double pad = (extent.high - extent.low) * margin;
    if (extent.high - extent.low <= largest * 1e-9) {
        pad = std::max(largest > 0 ? largest * 0.05 : 1, finestTick);
    }
    const double rough = std::max((extent.high - extent.low + (2 * pad)) / ticks, finestTick);
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    double interval = 10 * power;
    for (const double multiple : {5, 2, 1}) {
        interval = multiple * power >= rough ? multiple * power : interval;
    }
    // Fixed while the range changes, or the old interval could give the new range billions of ticks.
    axis.setTickType(QValueAxis::TicksFixed);
    axis.setRange(extent.low - pad, extent.high + pad);
    axis.setTickInterval(interval);
    axis.setTickAnchor(std::ceil(axis.min() / interval) * interval);
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(interval))));
    axis.setLabelFormat(largest >= 1e9 || decimals > 6 ? QString("%.3g")
                                                       : QString("%.") + QString::number(decimals) + "f");
    axis.setTickType(QValueAxis::TicksDynamic);
}

} // namespace

CurveChart::CurveChart(QWidget* parent)
    : QChartView(parent), m_steps(new QValueAxis), m_values(new QValueAxis), m_item(new CurveItem(m_plot, chart())) {
    setAccessibleName(tr("Learning curves"));
    setFrameShape(QFrame::NoFrame);
    setMinimumHeight(180);
    chart()->setMargins({4, 20, 12, 4});
    chart()->addAxis(m_steps, Qt::AlignBottom);
    chart()->addAxis(m_values, Qt::AlignLeft);
    m_steps->setTitleText(tr("step"));
    m_item->setZValue(10);
    connect(chart(), &QChart::plotAreaChanged, this, &CurveChart::updateView);
    applyChartStyle(*this);
    setCurves({});
}

void CurveChart::setCurves(std::vector<Curve> curves) {
    m_plot.curves = std::move(curves);
    std::erase_if(m_plot.curves, [](const Curve& curve) { return curve.points.empty() && curve.superseded.empty(); });
    Extent steps{0, 0};
    Extent values;
    const auto include = [&](const Points& points) {
        for (const Point& point : points) {
            steps.include(static_cast<double>(point.step));
            if (std::isfinite(point.value)) {
                values.include(point.value);
            }
        }
    };
    for (const Curve& curve : m_plot.curves) {
        include(curve.points);
        std::ranges::for_each(curve.superseded, include);
    }
    fit(*m_steps, steps, 0, 10, 1);
    fit(*m_values, values, 0.04, 7, 1e-300);
    m_steps->setVisible(!m_plot.curves.empty());
    m_values->setVisible(!m_plot.curves.empty());
    updateView();
    viewport()->update();
}

void CurveChart::setRungs(std::vector<RungMark> rungs) {
    m_plot.rungs = std::move(rungs);
    m_item->update();
}

void CurveChart::setHighlighted(std::set<TrialId> trials) {
    m_plot.highlighted = std::move(trials);
    m_item->update();
}

int CurveChart::columns() const {
    return std::max(1, static_cast<int>(width() * devicePixelRatioF()));
}

void CurveChart::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        applyChartStyle(*this);
    }
}

void CurveChart::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (m_plot.curves.empty()) {
        painter->setPen(palette().color(QPalette::PlaceholderText));
        painter->drawText(sceneRect(), Qt::AlignCenter, tr("Curves appear here as trials report metrics."));
    }
}

void CurveChart::updateView() {
    m_item->setView(chart()->plotArea(),
                    QRectF(QPointF(m_steps->min(), m_values->min()), QPointF(m_steps->max(), m_values->max())));
    if (std::exchange(m_columns, columns()) != columns()) {
        Q_EMIT columnsChanged();
    }
}

} // namespace thresher::gui
