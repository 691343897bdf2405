#pragma once

#include "gui/charts/figure_marks.h"
#include "gui/pages/shared/curve_state.h"

#include <QWidget>

namespace thresher::gui {

/// One line under a grid of charts: whose the colours are, as far as there is room, and what the marks mean.
class CurveLegend : public QWidget {
    Q_OBJECT

public:
    explicit CurveLegend(const CurveState& state);

    /// Those in the charts in sight.
    void setMarks(std::set<ChartMark> marks);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// From the right. Gives where they begin.
    int paintMarks(QPainter& painter) const;
    void paintSources(QPainter& painter, int end) const;

    const CurveState& m_state;
    std::set<ChartMark> m_marks;
};

} // namespace thresher::gui
