#include "gui/charts/figure_painter.h"

#include "gui/charts/span_raster.h"
#include "gui/look/display.h"

#include <algorithm>
#include <ranges>

namespace thresher::gui {
namespace {

constexpr double markRadius = 3;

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

std::size_t pointsForEach(const Figure& figure, const FigurePainter::Style& style) {
    constexpr std::size_t pointsInAFile = 20'000;
    std::size_t lines = 1;
    for (const Series& series : figure.series) {
        const Trace& trace = *series.trace;
        lines += 1 + (trace.raw.empty() ? 0 : 1) + (trace.lower.empty() ? 0 : 2) + trace.superseded.size();
    }
    // Each line also costs a few hundred bytes of its own.
    return style.isVector
               ? std::clamp<std::size_t>((pointsInAFile / lines) - (pointsInAFile / lines > 28 ? 20 : 0), 8, 2000)
               : 2400;
}

} // namespace

FigurePainter::FigurePainter(const Figure& figure, const Viewport& view, const QRectF& bounds, Style style)
    : m_figure(figure), m_view(view), m_bounds(bounds), m_style(std::move(style)), m_metrics(m_style.font),
      m_fades(figure.hasHighlights()), m_mostPoints(pointsForEach(figure, m_style)) {
    const double line = m_metrics.height();
    m_area = bounds.adjusted(0, figure.rules.empty() ? line * 0.6 : line * 1.3, -line, -line * 2.6);
    m_yTicks = figure.y.ticks(view.y, m_area.height() / (line * 2.2), m_style.locale);
    // On screen it is wide enough for most labels from the start, so that zooming does not move the plot.
    double labels = m_style.isOnScreen ? m_metrics.horizontalAdvance("0.0000") : 0;
    for (const Tick& tick : m_yTicks) {
        labels = std::max(labels, m_metrics.horizontalAdvance(tick.label));
    }
    m_area.setLeft(std::round(bounds.left() + labels + (line * (figure.y.title.isEmpty() ? 0.7 : 1.9))));
    m_area = m_area.toRect();
}

QPointF FigurePainter::toScreen(const QPointF& position) const {
    // Far outside, QPainter's fixed-point numbers would overflow.
    constexpr double far = 30;
    return {m_area.left() + (std::clamp(m_view.x.shareOf(position.x()), -far, far) * m_area.width()),
            m_area.bottom() - (std::clamp(m_view.y.shareOf(position.y()), -far, far) * m_area.height())};
}

QPointF FigurePainter::toPosition(const QPointF& onScreen) const {
    return {m_view.x.at((onScreen.x() - m_area.left()) / m_area.width()),
            m_view.y.at((m_area.bottom() - onScreen.y()) / m_area.height())};
}

void FigurePainter::paint(QPainter& painter) const {
    if (m_area.width() < 8 || m_area.height() < 8) {
        return;
    }
    painter.save();
    painter.setFont(m_style.font);
    paintAxes(painter);
    paintRules(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(m_area);
    paintBands(painter);
    std::vector<Stroke> front;
    std::vector<Stroke> back;
    for (const Series& series : m_figure.series) {
        const bool isHighlighted = !series.trial || m_figure.isHighlighted(series);
        (isHighlighted || !m_fades ? front : back)
            .push_back({&series.trace->line, inkOf(series.colour, isHighlighted)});
    }
    for (const Series& series : m_figure.series) {
        if (!series.trace->raw.empty() && (!m_fades || m_figure.isHighlighted(series))) {
            back.push_back({&series.trace->raw, blend(m_style.colours.surface, series.colour, 0.22)});
        }
    }
    paintStrokes(painter, back, 1);
    paintStrokes(painter, front, m_fades ? 2.2 : 1.5);
    painter.setClipRect(m_area.adjusted(-markRadius - 1, -markRadius - 1, markRadius + 1, markRadius + 1));
    for (const Series& series : std::views::reverse(m_figure.series)) {
        paintMarks(painter, series);
    }
    paintDots(painter);
    painter.restore();
}

void FigurePainter::paintAxes(QPainter& painter) const {
    const double line = m_metrics.height();
    const QPen grid(blend(m_style.colours.surface, m_style.colours.line, 0.55), m_style.isOnScreen ? 1 : 0.6);
    const QColor ink = m_style.isOnScreen ? m_style.colours.muted : m_style.colours.text;
    double free = INFINITY;
    for (const Tick& tick : m_yTicks) {
        const double y = toScreen({0, tick.position}).y();
        painter.setPen(grid);
        painter.drawLine(QLineF(m_area.left(), y, m_area.right(), y));
        if (y <= free) {
            painter.setPen(ink);
            painter.drawText(
                QRectF(m_bounds.left(), y - line, m_area.left() - m_bounds.left() - (line * 0.4), 2 * line),
                Qt::AlignRight | Qt::AlignVCenter, tick.label);
            free = y - line;
        }
    }
    free = m_bounds.left();
    for (const Tick& tick : m_figure.x.ticks(m_view.x, m_area.width() / (line * 5), m_style.locale)) {
        const double x = toScreen({tick.position, 0}).x();
        const double width = m_metrics.horizontalAdvance(tick.label) + 4;
        painter.setPen(grid);
        painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        if (const QRectF box(x - (width / 2), m_area.bottom() + (line * 0.25), width, line);
            box.left() >= free && box.right() <= m_bounds.right()) {
            painter.setPen(ink);
            painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, tick.label);
            free = box.right() + 2;
        }
    }
    painter.setPen(QPen(m_style.isOnScreen ? m_style.colours.line : ink, grid.widthF()));
    painter.drawPolyline(QPolygonF{m_area.topLeft(), m_area.bottomLeft(), m_area.bottomRight()});
    painter.setPen(ink);
    const auto writeTitle = [&](const QRectF& box, const QString& title) {
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip,
                         m_metrics.elidedText(title, Qt::ElideMiddle, box.width()));
    };
    writeTitle({m_area.left(), m_area.bottom() + (line * 1.35), m_area.width(), line}, m_figure.x.title);
    painter.save();
    painter.translate(m_bounds.left(), m_area.bottom());
    painter.rotate(-90);
    writeTitle({0, line * 0.15, m_area.height(), line}, m_figure.y.title);
    painter.restore();
}

void FigurePainter::paintRules(QPainter& painter) const {
    double free = -INFINITY;
    for (const Tick& rule : m_figure.rules) {
        if (!m_view.x.contains(rule.position)) {
            continue;
        }
        const double x = toScreen({rule.position, 0}).x();
        painter.setPen(QPen(blend(m_style.colours.surface, m_style.colours.muted, 0.6), 1, Qt::DashLine));
        painter.drawLine(QLineF(x, m_area.top(), x, m_area.bottom()));
        const double width = m_metrics.horizontalAdvance(rule.label) + 8;
        if (const double left = std::max(m_area.left(), std::min(x - (width / 2), m_bounds.right() - width));
            left >= free && width < m_area.width()) {
            painter.setPen(m_style.colours.muted);
            painter.drawText(QRectF(left, m_bounds.top(), width, m_area.top() - m_bounds.top()), Qt::AlignCenter,
                             rule.label);
            free = left + width;
        }
    }
}

void FigurePainter::paintBands(QPainter& painter) const {
    for (const Series& series : std::views::reverse(m_figure.series)) {
        const Trace& trace = *series.trace;
        if (trace.lower.empty()) {
            continue;
        }
        // The outer edge of each few pixels. A noisy outline would take long to fill, and leave holes.
        const double bucket = std::max(2.0, 2 * m_area.width() / static_cast<double>(m_mostPoints));
        const auto edgeOf = [&](const Line& line, double outward) {
            QPolygonF edge;
            for (const QPointF& point : partOf(line, m_view.x)) {
                const QPointF at = std::isnan(point.y()) ? toScreen({point.x(), m_view.y.low}) : toScreen(point);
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
        QColor wash = series.colour;
        wash.setAlphaF(0.18F);
        painter.setRenderHint(QPainter::Antialiasing, !m_style.isOnScreen || outline.size() < 200);
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash);
        painter.drawPolygon(outline);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

/// The more there is to draw, the plainer the line: wide and smooth, then one smooth pixel, then spans.
void FigurePainter::paintStrokes(QPainter& painter, const std::vector<Stroke>& strokes, double width) const {
    constexpr std::size_t mostSmoothPoints = 12'000;
    constexpr std::size_t mostWidePoints = 1500;
    const double scale = painter.device()->devicePixelRatioF();
    std::size_t points = 0;
    for (const Stroke& stroke : strokes) {
        points += partOf(*stroke.line, m_view.x).size();
    }
    std::vector<std::vector<QPolygonF>> lines;
    double pixels = 0;
    for (std::size_t index = 0; index < strokes.size() && (!m_style.isOnScreen || points <= mostSmoothPoints);
         ++index) {
        pixels +=
            scale * pathLength(lines.emplace_back(piecesOf(*strokes[index].line)), m_area.width() + m_area.height());
    }
    if (m_style.isOnScreen && (points > mostSmoothPoints || pixels > 200'000)) {
        paintDense(painter, strokes);
        return;
    }
    const bool isWide = !m_style.isOnScreen || (points <= mostWidePoints && pixels <= 40'000);
    // A wide line of many turns would be a blot, and takes seconds to fill.
    width = !m_style.isOnScreen && points > mostSmoothPoints ? 0.6 : width;
    for (std::size_t index = lines.size(); index-- > 0;) {
        painter.setPen(QPen(strokes[index].colour, isWide ? width : 0, Qt::SolidLine,
                            m_style.isOnScreen ? Qt::SquareCap : Qt::RoundCap, Qt::RoundJoin));
        for (const QPolygonF& piece : lines[index]) {
            if (!isWide || m_style.isVector) {
                painter.drawPolyline(piece);
                continue;
            }
            for (qsizetype end = 1; end < piece.size(); ++end) {
                painter.drawLine(piece[end - 1], piece[end]);
            }
        }
    }
}

void FigurePainter::paintDense(QPainter& painter, const std::vector<Stroke>& strokes) const {
    constexpr std::size_t mostThick = 20;
    const double scale = painter.device()->devicePixelRatioF();
    SpanRaster raster((m_area.size() * scale).toSize(), m_view, strokes.size() <= mostThick ? qRound(scale) : 1);
    for (const Stroke& stroke : strokes) {
        raster.add(*stroke.line, stroke.colour.rgb());
    }
    painter.drawImage(m_area, raster.image());
}

/// What a resumed run has replaced is dotted. A cross at the top is a value that is not finite, a triangle at the
/// bottom a restart, and a dot the curve's end.
void FigurePainter::paintMarks(QPainter& painter, const Series& series) const {
    constexpr std::size_t mostWithEnds = 120;
    const Trace& trace = *series.trace;
    const QColor colour = inkOf(series.colour, m_figure.isHighlighted(series));
    for (const Line& line : trace.superseded) {
        painter.setPen(QPen(colour, m_style.isOnScreen ? 0 : 0.8, Qt::DotLine));
        std::ranges::for_each(piecesOf(line), [&](const QPolygonF& piece) { painter.drawPolyline(piece); });
    }
    const double spacing =
        std::max(3 * markRadius, m_area.width() * static_cast<double>(m_figure.series.size()) / 1000);
    double free = -INFINITY;
    for (const double x : trace.notFinite) {
        if (const QPointF at = toScreen({x, m_view.y.high}); at.x() >= free && m_view.x.contains(x)) {
            const QPointF arm(markRadius, markRadius);
            const QPointF other(markRadius, -markRadius);
            painter.setPen(QPen(colour, 1.4));
            painter.drawLines({QLineF(at - arm, at + arm), QLineF(at - other, at + other)});
            free = at.x() + spacing;
        }
    }
    std::vector<QPointF> dots;
    for (std::size_t index = 0; trace.line.size() <= mostWithEnds && index < trace.line.size(); ++index) {
        const bool isAlone = (index == 0 || std::isnan(trace.line[index - 1].y())) &&
                             (index + 1 == trace.line.size() || std::isnan(trace.line[index + 1].y()));
        if (isAlone || (index + 1 == trace.line.size() && m_figure.series.size() <= mostWithEnds)) {
            dots.push_back(trace.line[index]);
        }
    }
    std::erase_if(dots, [&](QPointF dot) { return !m_view.x.contains(dot.x()) || !m_view.y.contains(dot.y()); });
    if (dots.empty() && trace.restarts.empty()) {
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    std::ranges::for_each(dots, [&](QPointF dot) { painter.drawEllipse(toScreen(dot), markRadius, markRadius); });
    for (const double x : trace.restarts) {
        const QPointF foot = toScreen({x, m_view.y.low});
        painter.drawPolygon(QPolygonF{foot + QPointF(-4.5, 0), foot + QPointF(0, -8), foot + QPointF(4.5, 0)});
    }
}

void FigurePainter::paintDots(QPainter& painter) const {
    constexpr std::size_t mostRound = 1000;
    const bool areRound = m_figure.dots.size() <= mostRound;
    // A file gets one dot for each cell of a grid. The others would lie under it.
    const double cell = m_style.isVector && !areRound ? std::sqrt(m_area.width() * m_area.height() / 1200) : 0;
    std::set<std::pair<int, int>> taken;
    painter.setPen(Qt::NoPen);
    for (const bool isHighlighted : {false, true}) {
        for (const Dot& dot : m_figure.dots) {
            const QPointF at = toScreen(dot.position);
            if (m_figure.highlighted.contains(dot.trial) != isHighlighted || !m_area.contains(at) ||
                (cell > 0 && !taken.emplace(at.x() / cell, at.y() / cell).second && !isHighlighted)) {
                continue;
            }
            const QColor colour = blend(inkOf(colourOf(dot.trial), isHighlighted), colourOf(dot.trial), 0.35);
            if (areRound || isHighlighted) {
                painter.setBrush(colour);
                painter.drawEllipse(at, isHighlighted ? 5.5 : 4, isHighlighted ? 5.5 : 4);
            } else {
                painter.fillRect(QRect(at.toPoint() - QPoint(1, 1), QSize(3, 3)), colour);
            }
        }
    }
}

std::vector<QPolygonF> FigurePainter::piecesOf(const Line& line) const {
    const auto points = partOf(line, m_view.x);
    const bool isTooFine = points.size() > m_mostPoints;
    const double bucket = 2 * m_area.width() / static_cast<double>(m_mostPoints);
    std::vector<QPolygonF> pieces(1);
    bool isAfterGap = false;
    for (const QPointF& point : points) {
        if (std::isnan(point.y())) {
            isAfterGap = !pieces.back().isEmpty();
            continue;
        }
        const QPointF at = toScreen(point);
        if (std::exchange(isAfterGap, false) && (!isTooFine || at.x() > pieces.back().back().x() + bucket)) {
            pieces.emplace_back();
        }
        pieces.back() << (m_style.isVector ? QPointF((at * 10).toPoint()) / 10 : at);
    }
    for (QPolygonF& piece : pieces) {
        piece = isTooFine && !piece.isEmpty() ? extremesOf(piece, bucket) : piece;
    }
    return pieces;
}

QColor FigurePainter::inkOf(const QColor& colour, bool isHighlighted) const {
    return m_fades && !isHighlighted ? blend(m_style.colours.surface, colour, 0.3) : colour;
}

} // namespace thresher::gui
