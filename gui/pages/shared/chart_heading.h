#pragma once

#include "gui/charts/chart_catalog.h"

#include <QWidget>

namespace thresher::gui {

/// Names a chart. For two series it is the key to their line styles too.
class ChartHeading : public QWidget {
public:
    ChartHeading();

    void setChart(const ChartSpec& chart);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Part {
        QString text;
        Qt::PenStyle line = Qt::NoPen;
        bool isBold = false;
    };

    std::vector<Part> m_parts;
};

} // namespace thresher::gui
