#pragma once

#include "gui/charts/figure.h"

#include <QFont>
#include <QImage>

namespace thresher::gui {

/// A figure as it goes into a paper: on white, with a legend, and with numbers as files have them.
struct FigureExport {
    Figure figure;
    Viewport view;
    QSizeF millimetres{140, 85};
    QString fontFamily;
    double fontPoints = 9;
    /// For PNG.
    int dotsPerInch = 300;
    std::vector<std::pair<QColor, QString>> legend;

    [[nodiscard]] QImage toImage(double dpi) const;
    /// `format` is "png", "pdf" or "svg".
    [[nodiscard]] QByteArray toBytes(const QString& format) const;
};

/// Writes aside and renames, so that a failure leaves an older file as it was.
void writeExport(const QString& path, const std::function<void(std::ostream&)>& write);

} // namespace thresher::gui
