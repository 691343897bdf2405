#pragma once

#include "gui/models/axis.h"
#include "gui/pages/media/content.h"

#include <QWidget>

namespace thresher::gui {

/// How a distribution has moved: a column of shades for each step, and beside them the bars of the chosen step.
class HistogramView : public QWidget {
    Q_OBJECT

public:
    HistogramView();

    /// Each content must be a Histogram, and `chosen` one of the steps.
    void setHistograms(std::map<std::int64_t, SharedContent> histograms, std::int64_t chosen, const QColor& colour);
    /// The values from the chart's foot to its top.
    [[nodiscard]] const Extent& values() const { return m_values; }

Q_SIGNALS:
    void stepPicked(std::int64_t step);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] Extent steps() const;
    /// The share of a step's values in each band of the chart, from the foot up.
    [[nodiscard]] std::vector<double> bandsOf(std::int64_t step) const;
    void paintShades(QPainter& painter) const;
    void paintBars(QPainter& painter, const QRectF& area) const;

    std::map<std::int64_t, SharedContent> m_histograms;
    std::int64_t m_chosen = 0;
    QColor m_colour;
    Extent m_values;
    /// Of the shades, as last painted.
    QRectF m_area;
};

} // namespace thresher::gui
