#include "gui/charts/gpu_chart.h"

#include "common/os/clock.h"
#include "gui/charts/chart_style.h"
#include "gui/look/display.h"

#include <QLineSeries>
#include <QValueAxis>

#include <cmath>
#include <numeric>
#include <span>

namespace thresher::gui {

GpuChart::GpuChart(const QString& title, Packed<float> api::GpuTrace::* quantity)
    : m_quantity(quantity), m_minutes(new QValueAxis), m_values(new QValueAxis) {
    setAccessibleName(title);
    setFrameShape(QFrame::NoFrame);
    setRenderHint(QPainter::Antialiasing);
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusPolicy(Qt::NoFocus);
    viewport()->setFocusPolicy(Qt::NoFocus);
    chart()->setTitle(title);
    chart()->setMargins({4, 6, 12, 4});
    chart()->addAxis(m_minutes, Qt::AlignBottom);
    chart()->addAxis(m_values, Qt::AlignLeft);
    m_minutes->setTitleText(tr("minutes"));
    m_minutes->setLabelFormat("%.0f");
    m_values->setLabelFormat("%.0f");
    // A little beyond both ends, or an idle or a saturated GPU would lie on the frame.
    m_values->setRange(-2, 102);
    m_values->setTickInterval(25);
    m_values->setTickType(QValueAxis::TicksDynamic);
    applyChartStyle(*this);
}

void GpuChart::setHistory(const api::GpuHistory& history, const std::vector<GpuStatus>& gpus) {
    constexpr std::size_t mostPoints = 240;
    const Millis now = wallClock();
    double oldest = 0;
    chart()->removeAllSeries();
    for (const GpuStatus& gpu : gpus) {
        const auto found = history.traces.find(gpu.uuid);
        if (found == history.traces.end()) {
            continue;
        }
        const Packed<Millis>& times = found->second.times;
        const std::size_t stride = 1 + (times.size() / mostPoints);
        QList<QPointF> points;
        for (std::size_t first = 0; first < times.size(); first += stride) {
            const auto values =
                std::span(found->second.*m_quantity).subspan(first, std::min(stride, times.size() - first));
            const double mean = std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
            if (std::isfinite(mean)) {
                points.append({static_cast<double>(times[first + values.size() - 1] - now) / 60'000, mean});
            }
        }
        oldest = std::min(oldest, points.isEmpty() ? 0 : points.front().x());
        auto* series = new QLineSeries;
        series->replace(points);
        series->setPointsVisible(points.size() < 3);
        series->setPen(QPen(colourOfIndex(gpu.index), 1.5));
        chart()->addSeries(series);
        series->attachAxis(m_minutes);
        series->attachAxis(m_values);
    }
    // Whole minutes at each of the five ticks.
    m_minutes->setRange(4 * std::min(-1.0, std::floor(oldest / 4)), 0);
    m_values->setRange(-2, 102);
}

void GpuChart::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        applyChartStyle(*this);
    }
}

} // namespace thresher::gui
