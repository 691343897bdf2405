#pragma once

#include "gui/charts/curve_item.h"

#include <QChartView>

class QValueAxis;

namespace thresher::gui {

/// Learning curves against steps, with the rungs marked. Qt Charts draws the axes, and a CurveItem the rest.
class CurveChart : public QChartView {
    Q_OBJECT

public:
    explicit CurveChart(QWidget* parent = nullptr);

    void setCurves(std::vector<Curve> curves);
    void setRungs(std::vector<RungMark> rungs);
    void setHighlighted(std::set<TrialId> trials);

    [[nodiscard]] const Plot& plot() const { return m_plot; }
    /// The plot's width in device pixels, to which curves should be reduced.
    [[nodiscard]] int columns() const;

Q_SIGNALS:
    void columnsChanged();

protected:
    void changeEvent(QEvent* event) override;
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    void updateView();

    Plot m_plot;
    QValueAxis* m_steps;
    QValueAxis* m_values;
    CurveItem* m_item;
    int m_columns = 0;
};

} // namespace thresher::gui
