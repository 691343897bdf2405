#include "gui/charts/figure_painter.h"

#include "gui/charts/figure_marks.h"
#include "gui/charts/span_raster.h"

#include <algorithm>
#include <ranges>

namespace thresher::gui {
namespace {

double pathLength(const std::vector<QPolygonF>& pieces, double longestStep) {
    double length = 0;
    for (const QPolygonF& piece : pieces) {
        for (qsizetype index = 1; index < piece.size(); ++index) {
            length += std::min((piece[index] - piece[index - 1]).manhattanLength(), longestStep);
        }
    }
    return length;
}

QPolygonF extremesOf(const QPolygonF& points, double bucketWidth) {
    QPolygonF kept{points.front()};
    for (auto first = points.begin(); first != points.end();) {
        const auto last =
            std::find_if(first + 1, points.end(), [&](QPointF at) { return at.x() >= first->x() + bucketWidth; });
        const auto [top, bottom] = std::ranges::minmax_element(first, last, {}, &QPointF::y);
        kept << *std::min(top, bottom) << *std::max(top, bottom);
        first = last;
    }
    return kept << points.back();
}

std::size_t pointsForEach(const Figure& figure, const FigureFrame::Style& style) {
    constexpr std::size_t pointsInAFile = 20'000;
    std::size_t lines = 1;
    for (const Series& series : figure.series) {
        for (const Trace* trace : series.traces()) {
            lines += 1 + (trace->raw.empty() ? 0 : 1) + (trace->lower.empty() ? 0 : 2) + trace->superseded.size();
        }
    }
    // Each line also costs a few hundred bytes of its own.
    return style.isVector
               ? std::clamp<std::size_t>((pointsInAFile / lines) - (pointsInAFile / lines > 28 ? 20 : 0), 8, 2000)
               : 2400;
}

} // namespace

FigurePainter::FigurePainter(FigureFrame frame)
    : m_frame(std::move(frame)), m_mostPoints(pointsForEach(m_frame.figure(), m_frame.style())) {}

void FigurePainter::paint(QPainter& painter) const {
    if (m_frame.area().width() < 8 || m_frame.area().height() < 8) {
        return;
    }
    painter.save();
    m_frame.paint(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const bool ofFaded : {true, false}) {
        painter.save();
        painter.setClipRect(m_frame.area());
        paintCurves(painter, ofFaded);
        painter.restore();
        paintCurveMarks(painter, m_frame, ofFaded);
    }
    paintDots(painter, m_frame);
    painter.restore();
}

void FigurePainter::emphasise(QPainter& painter, const Series& series) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(m_frame.area());
    if (series.companion) {
        paintStrokes(painter, {strokeOf(*series.companion, series.colour, Qt::DashLine)}, 1.6);
    }
    paintStrokes(painter, {strokeOf(*series.trace, m_frame.style().colours.surface, Qt::SolidLine)}, 5);
    paintStrokes(painter, {strokeOf(*series.trace, series.colour, series.style)}, 2.6);
    painter.restore();
}

void FigurePainter::paintCurves(QPainter& painter, bool ofFaded) const {
    constexpr std::size_t mostBold = 10;
    const Figure& figure = m_frame.figure();
    const QColor surface = m_frame.style().colours.surface;
    std::vector<Stroke> faint;
    std::vector<Stroke> companions;
    std::vector<Stroke> lines;
    for (const Series& series : figure.series) {
        if (m_frame.fades(series.trial) != ofFaded) {
            continue;
        }
        const QColor ink = m_frame.inkOf(series.colour, series.trial);
        lines.push_back(strokeOf(*series.trace, ink, series.style));
        if (series.companion) {
            companions.push_back(strokeOf(
                *series.companion,
                blend(surface, ink, figure.series.size() > mostBold && !figure.isHighlighted(series) ? 0.7 : 1),
                Qt::DashLine));
        }
        for (const Trace* trace : series.traces()) {
            paintBand(painter, *trace, trace == series.trace.get() ? ink : blend(surface, ink, 0.5));
            if (!trace->raw.empty() && !ofFaded) {
                faint.push_back(strokeOf(trace->raw, blend(surface, ink, 0.22), Qt::SolidLine));
            }
            for (const Line& line : figure.showsMarks ? std::span(trace->superseded) : std::span<const Line>()) {
                faint.push_back(strokeOf(line, ink, Qt::DotLine));
            }
        }
    }
    paintStrokes(painter, faint, 1);
    paintStrokes(painter, companions, 1);
    const double width = figure.hasHighlights() ? 2.2 : 1.5;
    paintStrokes(painter, lines, ofFaded ? 1 : width);
}

void FigurePainter::paintBand(QPainter& painter, const Trace& trace, QColor wash) const {
    if (trace.lower.empty()) {
        return;
    }
    // The outer edge of each few pixels. A noisy outline would take long to fill, and leave holes.
    const double bucket = std::max(2.0, 2 * m_frame.area().width() / static_cast<double>(m_mostPoints));
    const auto edgeOf = [&](const Line& line, double outward) {
        QPolygonF edge;
        for (const QPointF& point : partOf(line, m_frame.view().x)) {
            // No member has a value there. A lower edge alone has none where it falls below a log scale.
            if (const QPointF* upper = std::isnan(point.y()) ? pointNear(trace.upper, point.x(), 0) : nullptr;
                upper != nullptr && std::isnan(upper->y())) {
                continue;
            }
            const QPointF at = m_frame.toScreen({point.x(), std::isnan(point.y()) ? m_frame.view().y.low : point.y()});
            if (edge.isEmpty() || at.x() >= edge.back().x() + bucket) {
                edge << at;
            } else if ((at.y() - edge.back().y()) * outward > 0) {
                edge.back().setY(at.y());
            }
        }
        return edge;
    };
    QPolygonF outline = edgeOf(trace.upper, -1);
    std::ranges::reverse_copy(edgeOf(trace.lower, 1), std::back_inserter(outline));
    wash.setAlphaF(0.18F);
    painter.setRenderHint(QPainter::Antialiasing, !m_frame.style().isOnScreen || outline.size() < 200);
    painter.setPen(Qt::NoPen);
    painter.setBrush(wash);
    painter.drawPolygon(outline);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// The more there is to draw, the plainer the line: wide and smooth, then one smooth pixel, then spans.
void FigurePainter::paintStrokes(QPainter& painter, const std::vector<Stroke>& strokes, double width) const {
    constexpr std::size_t mostSmoothPoints = 12'000;
    constexpr std::size_t mostWidePoints = 1500;
    const FigureFrame::Style& style = m_frame.style();
    const double scale = painter.device()->devicePixelRatioF();
    std::size_t points = 0;
    std::ranges::for_each(strokes, [&](const Stroke& stroke) { points += stroke.points.size(); });
    const bool mayBeSpans =
        style.isOnScreen && std::ranges::all_of(strokes, [](const Stroke& stroke) { return stroke.line != nullptr; });
    std::vector<std::vector<QPolygonF>> lines;
    double pixels = 0;
    for (std::size_t index = 0; index < strokes.size() && (!mayBeSpans || points <= mostSmoothPoints); ++index) {
        pixels += scale * pathLength(lines.emplace_back(piecesOf(strokes[index])),
                                     m_frame.area().width() + m_frame.area().height());
    }
    const bool isDense = points > mostSmoothPoints || pixels > 200'000;
    if (mayBeSpans && isDense) {
        paintDense(painter, strokes);
        return;
    }
    const bool isWide = !style.isOnScreen || (points <= mostWidePoints && pixels <= 40'000 && width * scale > 1);
    // A wide line of many turns would be a blot, and takes seconds to fill.
    width = !style.isOnScreen && points > mostSmoothPoints ? 0.6 : width;
    painter.setRenderHint(QPainter::Antialiasing, !style.isOnScreen || !isDense);
    for (std::size_t index = lines.size(); index-- > 0;) {
        const Stroke& stroke = strokes[index];
        const bool isSolid = stroke.style == Qt::SolidLine;
        const Qt::PenCapStyle cap = style.isOnScreen ? Qt::SquareCap : Qt::RoundCap;
        painter.setPen(
            QPen(stroke.colour, isWide ? width : 0, stroke.style, isSolid ? cap : Qt::FlatCap, Qt::RoundJoin));
        for (const QPolygonF& piece : lines[index]) {
            if (!isWide || style.isVector || !isSolid) {
                painter.drawPolyline(piece);
                continue;
            }
            for (qsizetype end = 1; end < piece.size(); ++end) {
                painter.drawLine(piece[end - 1], piece[end]);
            }
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void FigurePainter::paintDense(QPainter& painter, const std::vector<Stroke>& strokes) const {
    constexpr std::size_t mostThick = 20;
    const double scale = painter.device()->devicePixelRatioF();
    SpanRaster raster((m_frame.area().size() * scale).toSize(), m_frame.view(),
                      strokes.size() <= mostThick ? qRound(scale) : 1);
    for (const Stroke& stroke : strokes) {
        raster.add(*stroke.line, stroke.colour.rgb(), stroke.style != Qt::SolidLine);
    }
    painter.drawImage(m_frame.area(), raster.image());
}

FigurePainter::Stroke FigurePainter::strokeOf(const Line& line, const QColor& colour, Qt::PenStyle style) const {
    return {partOf(line, m_frame.view().x), colour, style, &line};
}

FigurePainter::Stroke FigurePainter::strokeOf(const Trace& trace, const QColor& colour, Qt::PenStyle style) const {
    return trace.course.empty() ? strokeOf(trace.line, colour, style) : Stroke{trace.course, colour, style};
}

std::vector<QPolygonF> FigurePainter::piecesOf(const Stroke& stroke) const {
    const bool isTooFine = stroke.line != nullptr && stroke.points.size() > m_mostPoints;
    const double bucket = 2 * m_frame.area().width() / static_cast<double>(m_mostPoints);
    std::vector<QPolygonF> pieces(1);
    bool isAfterGap = false;
    for (const QPointF& point : stroke.points) {
        if (std::isnan(point.y())) {
            isAfterGap = !pieces.back().isEmpty();
            continue;
        }
        const QPointF at = m_frame.toScreen(point);
        if (std::exchange(isAfterGap, false) && (!isTooFine || at.x() > pieces.back().back().x() + bucket)) {
            pieces.emplace_back();
        }
        pieces.back() << (m_frame.style().isVector ? QPointF((at * 10).toPoint()) / 10 : at);
    }
    for (QPolygonF& piece : pieces) {
        piece = isTooFine && !piece.isEmpty() ? extremesOf(piece, bucket) : piece;
    }
    return pieces;
}

} // namespace thresher::gui
