#pragma once

#include "gui/api/api.h"

#include <QChartView>

class QValueAxis;

namespace thresher::gui {

/// One quantity of each of a server's GPUs, from 0 to 100, over the last minutes.
class GpuChart : public QChartView {
    Q_OBJECT

public:
    GpuChart(const QString& title, Packed<float> api::GpuTrace::* quantity);

    void setHistory(const api::GpuHistory& history, const std::vector<GpuStatus>& gpus);

protected:
    void changeEvent(QEvent* event) override;

private:
    Packed<float> api::GpuTrace::* m_quantity;
    QValueAxis* m_minutes;
    QValueAxis* m_values;
};

} // namespace thresher::gui
