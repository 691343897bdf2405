#include "gui/charts/span_raster.h"

#include <QTransform>
#include <QtEndian>

#include <algorithm>
#include <bit>

namespace thresher::gui {

SpanRaster::SpanRaster(QSize size, const Viewport& view, int thickness)
    : m_view(view), m_width(size.width()), m_height(size.height()), m_thickness(thickness),
      m_bytesPerColumn((m_height / 8) + 8), m_turned(m_height, m_width, QImage::Format_ARGB32_Premultiplied),
      m_pixels(reinterpret_cast<QRgb*>(m_turned.bits())), m_covered(std::size_t{1} * m_width * m_bytesPerColumn) {
    m_turned.fill(0);
}

inline void SpanRaster::fill(int column, double top, double bottom, QRgb colour) {
    if (column < 0 || column >= m_width || bottom < 0 || top >= m_height || (column & m_gapBit) != 0) {
        return;
    }
    const auto first = static_cast<unsigned>(std::max(top, 0.0));
    const auto last = static_cast<unsigned>(std::min<double>(bottom + m_thickness - 1, m_height - 1));
    // A word that is read from the byte of a span's first row holds at least this many of its rows.
    constexpr unsigned rowsAtOnce = 56;
    for (int at = column; at < std::min(column + m_thickness, m_width); ++at) {
        for (unsigned row = first; row <= last; row += rowsAtOnce) {
            std::uint8_t* place = &m_covered[(std::size_t{1} * at * m_bytesPerColumn) + (row / 8)];
            const auto covered = qFromLittleEndian<quint64>(place);
            const quint64 span = ((quint64{2} << std::min(last - row, rowsAtOnce - 1)) - 1) << (row % 8);
            if (quint64 fresh = span & ~covered; fresh != 0) {
                qToLittleEndian(covered | span, place);
                for (QRgb* pixels = &m_pixels[(std::size_t{1} * at * m_height) + row - (row % 8)]; fresh != 0;
                     fresh &= fresh - 1) {
                    pixels[std::countr_zero(fresh)] = colour;
                }
            }
        }
    }
}

void SpanRaster::add(const Line& line, QRgb colour, bool isDashed) {
    m_gapBit = isDashed ? 4 : 0;
    const double xScale = m_width / m_view.x.span();
    const double yScale = m_height / m_view.y.span();
    constexpr int noColumn = -2;
    int column = noColumn;
    double top = 0;
    double bottom = 0;
    QPointF before;
    for (const QPointF& point : partOf(line, m_view.x)) {
        if (std::isnan(point.y())) {
            fill(std::exchange(column, noColumn), top, bottom, colour);
            continue;
        }
        const double x = (point.x() - m_view.x.low) * xScale;
        const double y = std::clamp((m_view.y.high - point.y()) * yScale, -1e9, 1e9);
        const int own = static_cast<int>(std::clamp(x + 1, 0.0, m_width + 1.0)) - 1;
        if (column == noColumn) {
            column = own;
            top = bottom = y;
        } else if (column < own) {
            const double slope = (y - before.y()) / (x - before.x());
            for (; column < own; ++column) {
                const double edge = before.y() + (slope * (column + 1 - before.x()));
                fill(column, std::min(top, edge), std::max(bottom, edge), colour);
                top = bottom = edge;
            }
        }
        top = std::min(top, y);
        bottom = std::max(bottom, y);
        before = {x, y};
    }
    fill(column, top, bottom, colour);
}

QImage SpanRaster::image() const {
    return m_turned.transformed(QTransform().rotate(90)).flipped(Qt::Horizontal);
}

} // namespace thresher::gui
