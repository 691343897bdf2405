#include "gui/charts/figure_export.h"

#include "common/base/message.h"
#include "common/os/files.h"
#include "gui/charts/figure_painter.h"

#include <QBuffer>
#include <QFontInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <fstream>

namespace thresher::gui {
namespace {

/// Everything is laid out at this many units to the inch, and scaled for the device.
constexpr double layoutDpi = 96;

QSizeF layoutSizeOf(const FigureExport& sheet) {
    return sheet.millimetres * layoutDpi / 25.4;
}

/// In rows above the plot. Gives its height.
double paintLegend(QPainter& painter, const FigureExport& sheet, const QFont& font) {
    const QFontMetricsF metrics(font);
    const double line = metrics.height();
    const QSizeF room = layoutSizeOf(sheet);
    QPointF at(line, 0);
    std::vector<LegendEntry> entries = sheet.legend;
    for (qsizetype index = 0; index < sheet.figure.lineNames.size(); ++index) {
        entries.push_back(
            {lightTheme().text, sheet.figure.lineNames[index], index == 0 ? Qt::SolidLine : Qt::DashLine});
    }
    for (const auto& [colour, whole, style] : entries) {
        const QString name = metrics.elidedText(whole, Qt::ElideRight, room.width() - (4 * line));
        const double width = metrics.horizontalAdvance(name) + (2.9 * line);
        if (at.x() > line && at.x() + width > room.width()) {
            at = {line, at.y() + (1.15 * line)};
        }
        painter.setPen(QPen(colour, 0.12 * line, style, Qt::FlatCap));
        painter.drawLine(at + QPointF(0, 0.63 * line), at + QPointF(1.7 * line, 0.63 * line));
        painter.setPen(lightTheme().text);
        painter.drawText(at + QPointF(2 * line, (0.1 * line) + metrics.ascent()), name);
        at.rx() += width;
    }
    return entries.empty() ? 0 : at.y() + (1.2 * line);
}

void paintSheet(QPaintDevice& device, const FigureExport& sheet, double dpi, bool isVector) {
    QFont font(sheet.fontFamily);
    // Fonts have whole pixel sizes, so the sheet is drawn at a scale at which the chosen size is one.
    const double wanted = sheet.fontPoints * layoutDpi / 72;
    font.setPixelSize(std::max(1, qRound(wanted)));
    font.setHintingPreference(QFont::PreferNoHinting);
    FigureExport scaled = sheet;
    scaled.millimetres *= font.pixelSize() / wanted;
    const double scale = dpi / layoutDpi * wanted / font.pixelSize();

    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.setFont(font);
    QRectF bounds({}, layoutSizeOf(scaled));
    painter.fillRect(bounds, Qt::white);
    bounds.setTop(paintLegend(painter, scaled, font));
    if (sheet.drawing.paint) {
        sheet.drawing.paint(painter, bounds, lightTheme());
    } else {
        FigurePainter({sheet.figure, sheet.view, bounds, {lightTheme(), font, QLocale::c(), isVector, false}})
            .paint(painter);
    }
}

} // namespace

QImage FigureExport::toImage(double dpi) const {
    QImage image((millimetres * dpi / 25.4).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    paintSheet(image, *this, dpi, false);
    image.setDotsPerMeterX(qRound(dpi / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray FigureExport::toBytes(const QString& format) const {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (format == "pdf") {
        QPdfWriter pdf(&bytes);
        pdf.setCreator("Thresher");
        pdf.setResolution(layoutDpi);
        pdf.setPageSize(QPageSize(millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paintSheet(pdf, *this, layoutDpi, true);
    } else if (format == "svg") {
        // The first version of SVG in which Qt clips.
        QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);
        svg.setOutputDevice(&bytes);
        svg.setTitle(figure.y.title);
        svg.setResolution(layoutDpi);
        svg.setSize(layoutSizeOf(*this).toSize());
        svg.setViewBox(QRectF({}, layoutSizeOf(*this)));
        paintSheet(svg, *this, layoutDpi, true);
    } else {
        toImage(dotsPerInch).save(&bytes, "PNG");
    }
    return bytes.data();
}

QByteArray svgOf(const Figure& figure, QSizeF millimetres) {
    return FigureExport{figure, {figure.wholeX(), figure.wholeY()}, millimetres, QFontInfo(QFont()).family()}.toBytes(
        "svg");
}

void writeExport(const QString& path, const std::function<void(std::ostream&)>& write) {
    const fs::path target = path.toStdString();
    const fs::path aside = target.parent_path() / ("." + target.filename().string() + ".part");
    try {
        std::ofstream out(aside, std::ios::binary);
        write(out);
        out.close();
        if (!out) {
            fail("export.cannot_write", {{"path", target.string()}});
        }
        fs::rename(aside, target);
    } catch (const std::exception&) {
        std::error_code alreadyGone;
        fs::remove(aside, alreadyGone);
        throw;
    }
}

} // namespace thresher::gui
