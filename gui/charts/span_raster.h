#pragma once

#include "gui/charts/figure.h"

#include <QImage>

namespace thresher::gui {

/// Draws dense curves straight into an image, as one upright span in each column of pixels. They are added front to
/// back, and a mask keeps each pixel from being written twice, so hundreds take a few milliseconds. QPainter takes up
/// to a second for the same.
class SpanRaster {
public:
    /// `size` is in device pixels, and so is `thickness`.
    SpanRaster(QSize size, const Viewport& view, int thickness);

    void add(const Line& line, QRgb colour, bool isDashed = false);
    [[nodiscard]] QImage image() const;

private:
    void fill(int column, double top, double bottom, QRgb colour);

    Viewport m_view;
    int m_width;
    int m_height;
    int m_thickness;
    /// The bit of a column's number that is set in the gaps of a dashed line.
    int m_gapBit = 0;
    int m_bytesPerColumn;
    /// Both by column, so that a span's pixels lie side by side.
    QImage m_turned;
    QRgb* m_pixels;
    std::vector<std::uint8_t> m_covered;
};

} // namespace thresher::gui
