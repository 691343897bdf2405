#include "gui/charts/figure_marks.h"

#include <QCoreApplication>

#include <algorithm>
#include <ranges>

namespace thresher::gui {
namespace {

constexpr double markRadius = 3;

/// `direction` has the length 1.
void paintArrow(QPainter& painter, const QPointF& centre, const QPointF& direction, const QColor& colour) {
    const QPointF across(direction.y() * 4, -direction.x() * 4);
    const QPointF tip = centre + (direction * 3);
    painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF{tip - (direction * 5) + across, tip, tip - (direction * 5) - across});
}

bool isOutside(const Extent& values, const Extent& view) {
    return !values.isEmpty() && (values.low < view.low || values.high > view.high);
}

bool isInside(const QPointF& position, const Viewport& view) {
    return view.x.contains(position.x()) && view.y.contains(position.y());
}

/// Paints one mark of a kind in each few pixels of an edge. More would be a smear, and make a file large.
class EdgeMarks {
public:
    EdgeMarks(QPainter& painter, const FigureFrame& frame) : m_painter(painter), m_frame(frame) {}

    void add(ChartMark mark, double x, bool isAtTop, const QColor& colour) {
        const Viewport& view = m_frame.view();
        const QPointF at = m_frame.toScreen({x, isAtTop ? view.y.high : view.y.low});
        if (!view.x.contains(x) || !m_taken.emplace(mark, isAtTop, static_cast<int>(at.x() / 9)).second) {
            return;
        }
        if (mark == ChartMark::Beyond) {
            paintArrow(m_painter, at, {0, isAtTop ? -1.0 : 1.0}, colour);
        } else {
            paintMark(m_painter, mark, at - QPointF(0, isAtTop ? 0 : markRadius), colour);
        }
    }

    /// Where the line leaves the view, or comes into sight outside it.
    void addExits(const Line& line, const QColor& colour) {
        const Viewport& view = m_frame.view();
        const QPointF* before = nullptr;
        for (const QPointF& point : partOf(line, view.x)) {
            if (std::isnan(point.y())) {
                continue;
            }
            const bool isAbove = point.y() > view.y.high;
            const double edge = isAbove ? view.y.high : view.y.low;
            if (!view.y.contains(point.y()) && (before == nullptr || (before->y() > edge) != isAbove)) {
                const double x = before == nullptr ? point.x()
                                                   : std::lerp(before->x(), point.x(),
                                                               (edge - before->y()) / (point.y() - before->y()));
                add(ChartMark::Beyond, std::clamp(x, view.x.low, view.x.high), isAbove, colour);
            }
            before = &point;
        }
    }

private:
    QPainter& m_painter;
    const FigureFrame& m_frame;
    std::set<std::tuple<ChartMark, bool, int>> m_taken;
};

/// A point between two gaps would not show without its dot.
void paintEnds(QPainter& painter, const FigureFrame& frame, const Trace& trace, bool hasEnd, const QColor& colour) {
    constexpr std::size_t mostWithEnds = 120;
    const Line& line = trace.course.empty() ? trace.line : trace.course;
    const double radius = frame.style().isCompact && frame.area().width() < 500 ? 2.2 : markRadius;
    hasEnd = hasEnd && frame.figure().showsMarks && frame.figure().series.size() <= mostWithEnds;
    for (std::size_t index = 0; line.size() <= mostWithEnds && index < line.size(); ++index) {
        const bool isLast = index + 1 == line.size();
        const bool isAlone =
            (index == 0 || std::isnan(line[index - 1].y())) && (isLast || std::isnan(line[index + 1].y()));
        if ((isAlone || (isLast && hasEnd)) && isInside(line[index], frame.view())) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawEllipse(frame.toScreen(line[index]), radius, radius);
        }
    }
}

void addMarksOf(EdgeMarks& edges, const FigureFrame& frame, const Trace& trace, const QColor& colour) {
    if (isOutside(trace.y, frame.view().y)) {
        for (const Line* line : {&trace.line, &trace.raw, &trace.lower, &trace.upper}) {
            edges.addExits(*line, colour);
        }
    }
    std::ranges::for_each(trace.notPositive, [&](double x) { edges.add(ChartMark::Beyond, x, false, colour); });
    if (frame.figure().showsMarks) {
        std::ranges::for_each(trace.notFinite, [&](double x) { edges.add(ChartMark::NotFinite, x, true, colour); });
        std::ranges::for_each(trace.restarts, [&](double x) { edges.add(ChartMark::Restart, x, false, colour); });
    }
}

} // namespace

std::set<ChartMark> marksIn(const Figure& figure, const Viewport& view) {
    std::set<ChartMark> marks;
    const auto note = [&](ChartMark mark, bool isThere) {
        if (isThere) {
            marks.insert(mark);
        }
    };
    for (const Series& series : figure.series) {
        for (const Trace* trace : series.traces()) {
            note(ChartMark::Beyond, isOutside(trace->y, view.y) || !trace->notPositive.empty());
            note(ChartMark::NotFinite, !trace->notFinite.empty());
            note(ChartMark::Restart, !trace->restarts.empty());
            note(ChartMark::Superseded, !trace->superseded.empty());
        }
    }
    return marks;
}

QString meaningOf(ChartMark mark) {
    static constexpr std::array meanings{
        QT_TRANSLATE_NOOP("ChartMark", "off the scale"), QT_TRANSLATE_NOOP("ChartMark", "NaN or infinite"),
        QT_TRANSLATE_NOOP("ChartMark", "restart"), QT_TRANSLATE_NOOP("ChartMark", "redone")};
    return QCoreApplication::translate("ChartMark", meanings.at(static_cast<std::size_t>(mark)));
}

void paintMark(QPainter& painter, ChartMark mark, const QPointF& centre, const QColor& colour) {
    const QPointF arm(markRadius, markRadius);
    const QPointF other(markRadius, -markRadius);
    switch (mark) {
    case ChartMark::Beyond:
        paintArrow(painter, centre, {0, -1}, colour);
        break;
    case ChartMark::NotFinite:
        painter.setPen(QPen(colour, 1.4));
        painter.drawLines({QLineF(centre - arm, centre + arm), QLineF(centre - other, centre + other)});
        break;
    case ChartMark::Restart:
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawPolygon(QPolygonF{centre + QPointF(-4, 3), centre + QPointF(0, -4), centre + QPointF(4, 3)});
        break;
    case ChartMark::Superseded:
        painter.setPen(QPen(colour, 1.2, Qt::DotLine));
        painter.drawLine(centre - QPointF(6, 0), centre + QPointF(6, 0));
        break;
    }
}

void paintCurveMarks(QPainter& painter, const FigureFrame& frame, bool ofFaded) {
    const auto isWanted = [&](const Series& series) { return frame.fades(series.trial) == ofFaded; };
    for (const Series& series : std::views::reverse(frame.figure().series) | std::views::filter(isWanted)) {
        for (const Trace* trace : series.traces()) {
            paintEnds(painter, frame, *trace, trace == series.trace.get(), frame.inkOf(series.colour, series.trial));
        }
    }
    EdgeMarks edges(painter, frame);
    for (const Series& series : frame.figure().series | std::views::filter(isWanted)) {
        for (const Trace* trace : series.traces()) {
            addMarksOf(edges, frame, *trace, frame.inkOf(series.colour, series.trial));
        }
    }
}

void paintDots(QPainter& painter, const FigureFrame& frame) {
    constexpr std::size_t mostRound = 1000;
    const Figure& figure = frame.figure();
    const bool areRound = figure.dots.size() <= mostRound;
    // A file gets one dot for each cell of a grid. The others would lie under it.
    const double cell =
        frame.style().isVector && !areRound ? std::sqrt(frame.area().width() * frame.area().height() / 1200) : 0;
    std::set<std::pair<int, int>> taken;
    std::set<std::pair<int, int>> arrows;
    for (const bool isHighlighted : {false, true}) {
        for (const Dot& dot : std::views::reverse(figure.dots)) {
            const QPointF at = frame.toArea(dot.position);
            if (figure.highlighted.contains(dot.trial) != isHighlighted || std::isnan(at.x() + at.y()) ||
                (cell > 0 && !taken.emplace(at.x() / cell, at.y() / cell).second && !isHighlighted)) {
                continue;
            }
            const QColor colour = blend(frame.inkOf(dot.shownColour(), dot.trial), dot.shownColour(), 0.35);
            if (!isInside(dot.position, frame.view())) {
                const QLineF outwards(at, frame.toScreen(dot.position));
                if (outwards.length() > 0 && (arrows.emplace(at.x() / 6, at.y() / 6).second || isHighlighted)) {
                    paintArrow(painter, at, (outwards.p2() - at) / outwards.length(), colour);
                }
            } else if (dot.isFailed && (areRound || isHighlighted)) {
                paintMark(painter, ChartMark::NotFinite, at, colour);
            } else if (areRound || isHighlighted) {
                const double radius = (4 * dot.size) + (isHighlighted ? 1.5 : 0);
                painter.setPen(Qt::NoPen);
                painter.setBrush(colour);
                painter.drawEllipse(at, radius, radius);
            } else {
                painter.fillRect(QRect(at.toPoint() - QPoint(1, 1), QSize(3, 3)), colour);
            }
        }
    }
}

} // namespace thresher::gui
