#include "gui/charts/chart_style.h"

#include <QChartView>
#include <QGraphicsLayout>

namespace thresher::gui {

void applyChartStyle(const QChartView& view) {
    QChart& chart = *view.chart();
    const QColor ink = view.palette().color(QPalette::Text);
    QColor faint = ink;
    faint.setAlphaF(0.09F);
    chart.legend()->hide();
    chart.setBackgroundRoundness(0);
    chart.setLocalizeNumbers(true);
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    chart.setBackgroundBrush(view.palette().base());
    chart.setBackgroundPen(Qt::NoPen);
    chart.setTitleBrush(ink);
    chart.setTitleFont(view.font());
    for (QAbstractAxis* axis : chart.axes()) {
        axis->setLabelsBrush(view.palette().placeholderText());
        axis->setLabelsFont(view.font());
        axis->setTitleBrush(view.palette().placeholderText());
        axis->setTitleFont(view.font());
        axis->setGridLineColor(faint);
        axis->setLinePenColor(faint);
    }
}

} // namespace thresher::gui
