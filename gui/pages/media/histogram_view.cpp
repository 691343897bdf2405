#include "gui/pages/media/histogram_view.h"

#include "gui/look/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace thresher::gui {
namespace {

constexpr int histogramBands = 40;

/// A few strays must not squeeze all other values into one band.
Extent bulkOf(const SharedContent& content) {
    const auto& histogram = std::get<Histogram>(content->body);
    return {histogram.quantile(0.001), histogram.quantile(0.999)};
}

} // namespace

HistogramView::HistogramView() {
    setAccessibleName(tr("Histogram"));
}

void HistogramView::setHistograms(std::map<std::int64_t, SharedContent> histograms, std::int64_t chosen,
                                  const QColor& colour) {
    m_histograms = std::move(histograms);
    m_chosen = chosen;
    m_colour = colour;
    // Steps that are far wider than the chosen one, as after a divergence, would flatten it. They leave the chart.
    const Extent own = bulkOf(m_histograms.at(chosen));
    m_values = own;
    for (const auto& [step, content] : m_histograms) {
        if (const Extent bulk = bulkOf(content); own.span() == 0 || bulk.span() <= 30 * own.span()) {
            m_values.include(bulk);
        }
    }
    m_values = m_values.padded(0.04);
    update();
}

Extent HistogramView::steps() const {
    const Extent all{static_cast<double>(m_histograms.begin()->first),
                     static_cast<double>(m_histograms.rbegin()->first)};
    const double half = m_histograms.size() > 1 ? all.span() / static_cast<double>(m_histograms.size() - 1) / 2 : 0.5;
    return {all.low - half, all.high + half};
}

std::vector<double> HistogramView::bandsOf(std::int64_t step) const {
    const auto& histogram = std::get<Histogram>(m_histograms.at(step)->body);
    std::vector<double> shares(histogramBands);
    for (int band = 0; band < histogramBands; ++band) {
        shares[band] = histogram.shareBelow(m_values.at((band + 1.0) / histogramBands)) -
                       histogram.shareBelow(m_values.at(static_cast<double>(band) / histogramBands));
    }
    return shares;
}

void HistogramView::paintEvent(QPaintEvent* /*event*/) {
    if (m_histograms.empty()) {
        return;
    }
    QPainter painter(this);
    painter.setFont(fontFor(TextRole::Caption));
    const QFontMetrics metrics = painter.fontMetrics();
    const double line = metrics.height();
    const std::vector<Tick> valueTicks = Axis{}.ticks(m_values, height() / (2 * line));
    int labelWidth = 0;
    for (const Tick& tick : valueTicks) {
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(tick.label));
    }
    const QRectF whole = QRectF(rect()).adjusted(labelWidth + 8, line / 2, -2, -line - 4);
    m_area = whole.adjusted(0, 0, -whole.width() * (m_histograms.size() > 1 ? 0.24 : 0.9), 0);
    for (const Tick& tick : valueTicks) {
        const double y = whole.bottom() - (m_values.shareOf(tick.position) * whole.height());
        painter.setPen(blend(theme().surface, theme().line, 0.6));
        painter.drawLine(QPointF(whole.left(), y), QPointF(whole.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - line, labelWidth + 2, 2 * line), Qt::AlignRight | Qt::AlignVCenter, tick.label);
    }
    for (const Tick& tick :
         Axis{.kind = Axis::Kind::Whole}.ticks(steps(), std::max(2.0, m_area.width() / (3.5 * line)))) {
        const double x = m_area.left() + (steps().shareOf(tick.position) * m_area.width());
        painter.drawText(QRectF(x - 60, whole.bottom() + 4, 120, line), Qt::AlignHCenter, tick.label);
    }
    paintShades(painter);
    paintBars(painter, QRectF(QPointF(m_area.right() + 8, whole.top()), whole.bottomRight()));
}

void HistogramView::paintShades(QPainter& painter) const {
    const Extent all = steps();
    const auto xOf = [&](double step) { return std::round(m_area.left() + (all.shareOf(step) * m_area.width())); };
    const auto yOf = [&](int band) { return std::round(m_area.bottom() - (m_area.height() * band / histogramBands)); };
    QRectF frame;
    double left = m_area.left();
    for (auto one = m_histograms.begin(); one != m_histograms.end(); ++one) {
        const auto next = std::next(one);
        const double right =
            xOf(next == m_histograms.end() ? all.high
                                           : (static_cast<double>(one->first) + static_cast<double>(next->first)) / 2);
        const std::vector<double> shares = bandsOf(one->first);
        // At least a band's share of an even spread, or a step that has left the chart would look as dense as any.
        const double fullest = std::max(std::ranges::max(shares), 1.0 / histogramBands);
        for (int band = 0; band < histogramBands; ++band) {
            QColor shade = m_colour;
            shade.setAlphaF(static_cast<float>(std::pow(std::max(0.0, shares[band]) / fullest, 0.7)));
            painter.fillRect(QRectF(QPointF(left, yOf(band + 1)), QPointF(right, yOf(band))), shade);
        }
        if (one->first == m_chosen) {
            frame = QRectF(QPointF(left, m_area.top()), QPointF(right, m_area.bottom()));
        }
        left = right;
    }
    painter.setPen(theme().text);
    painter.drawRect(frame);
}

void HistogramView::paintBars(QPainter& painter, const QRectF& area) const {
    const std::vector<double> shares = bandsOf(m_chosen);
    const double fullest = std::ranges::max(shares);
    const auto yOf = [&](int band) { return std::round(area.bottom() - (area.height() * band / histogramBands)); };
    for (int band = 0; band < histogramBands && fullest > 0; ++band) {
        painter.fillRect(QRectF(QPointF(area.left(), yOf(band + 1)),
                                QPointF(area.left() + (area.width() * shares[band] / fullest), yOf(band))),
                         m_colour);
    }
}

void HistogramView::mousePressEvent(QMouseEvent* event) {
    if (m_histograms.empty() || !m_area.contains(event->position())) {
        event->ignore();
        return;
    }
    const double step = steps().at((event->position().x() - m_area.left()) / m_area.width());
    Q_EMIT stepPicked(std::ranges::min_element(m_histograms, {}, [&](const auto& entry) {
                          return std::abs(static_cast<double>(entry.first) - step);
                      })->first);
}

} // namespace thresher::gui
