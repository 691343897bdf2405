#pragma once

#include "gui/charts/figure.h"
#include "gui/look/theme.h"

#include <QFont>
#include <QImage>

namespace thresher::gui {

/// A chart that paints itself, for export.
struct Drawing {
    QString title;
    /// Called on another thread, so it must own its data. The painter has the font.
    std::function<void(QPainter&, const QRectF& bounds, const Theme& colours)> paint;
};

struct LegendEntry {
    QColor colour;
    QString name;
    Qt::PenStyle style = Qt::SolidLine;
};

/// A figure as it goes into a paper: on white, with a legend, and with numbers as files have them.
struct FigureExport {
    Figure figure;
    Viewport view;
    QSizeF millimetres{140, 85};
    QString fontFamily;
    double fontPoints = 9;
    /// For PNG.
    int dotsPerInch = 300;
    std::vector<LegendEntry> legend;
    /// If it can paint, it takes the place of the figure.
    Drawing drawing;

    [[nodiscard]] QImage toImage(double dpi) const;
    /// `format` is "png", "pdf" or "svg".
    [[nodiscard]] QByteArray toBytes(const QString& format) const;
};

/// The whole figure, with the key to its line styles, but no legend of its trials.
QByteArray svgOf(const Figure& figure, QSizeF millimetres);

/// Writes aside and renames, so that a failure leaves an older file as it was.
void writeExport(const QString& path, const std::function<void(std::ostream&)>& write);

} // namespace thresher::gui
