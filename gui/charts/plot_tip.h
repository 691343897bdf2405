#pragma once

#include "gui/charts/plot_readout.h"

#include <QWidget>

namespace thresher::gui {

/// A plot's tooltip. It lies on the plot's window, so that it can stand outside the plot and leave the curves free.
class PlotTip : public QWidget {
    Q_OBJECT

public:
    explicit PlotTip(QWidget& plot);

    /// `columns` name the values, and `details` are of the nearest reading's trial. `point` is in the plot.
    void present(Readout readout, QStringList columns, const QString& details, const QPoint& point);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] QPoint placeFor(const QPoint& point) const;
    [[nodiscard]] int rowHeight() const { return fontMetrics().height() + 3; }

    QWidget& m_plot;
    Readout m_readout;
    QStringList m_columns;
    QString m_details;
    int m_valueWidth = 0;
    int m_companionWidth = 0;
};

} // namespace thresher::gui
