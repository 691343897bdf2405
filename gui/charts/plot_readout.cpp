#include "gui/charts/plot_readout.h"

#include "gui/look/display.h"

#include <QCoreApplication>

#include <algorithm>

namespace thresher::gui {
namespace {

/// In pixels.
constexpr double pointerReach = 9;

struct ReadoutWords {
    Q_DECLARE_TR_FUNCTIONS(ReadoutWords)
};

const Dot* dotUnder(const FigureFrame& frame, const QPointF& pointer) {
    const auto distance = [&](const Dot& dot) {
        return std::fmin(QLineF(frame.toArea(dot.position), pointer).length(), 1e9);
    };
    const auto nearest = std::ranges::min_element(frame.figure().dots, {}, distance);
    return nearest != frame.figure().dots.end() && distance(*nearest) <= pointerReach ? &*nearest : nullptr;
}

const QPointF* pointAt(const FigureFrame& frame, const Line& line, double x) {
    return pointNear(line, x, frame.view().x.span() * pointerReach / frame.area().width());
}

/// A curve beyond the axis counts as lying on its edge, where its arrow is. Infinite if it does not reach the pointer.
double distanceTo(const FigureFrame& frame, const Trace& trace, const QPointF& pointer) {
    const double x = frame.toPosition(pointer).x();
    const QPointF* point = pointAt(frame, trace.line, x);
    if (point == nullptr) {
        return INFINITY;
    }
    const auto ends = partOf(trace.line, {x, x});
    const double run = ends.back().x() - ends.front().x();
    const double y = std::lerp(ends.front().y(), ends.back().y(), run > 0 ? (x - ends.front().x()) / run : 0);
    return std::fmin(std::abs(frame.toArea({x, y}).y() - pointer.y()),
                     QLineF(frame.toArea({point->x(), std::fmin(point->y(), INFINITY)}), pointer).length());
}

struct CurveNearby {
    const Series* series = nullptr;
    const Trace* trace = nullptr;
    double distance = INFINITY;
};

/// Those that reach the pointer's x, the nearest first.
std::vector<CurveNearby> curvesNear(const FigureFrame& frame, const QPointF& pointer) {
    std::vector<CurveNearby> all;
    for (const Series& series : frame.figure().series) {
        CurveNearby nearest{&series};
        for (const Trace* trace : series.traces()) {
            if (const double distance = distanceTo(frame, *trace, pointer); distance < nearest.distance) {
                nearest = {&series, trace, distance};
            }
        }
        if (nearest.trace != nullptr) {
            all.push_back(nearest);
        }
    }
    // A highlighted curve lies on top, and is the one that is meant.
    std::ranges::stable_sort(all, {}, [&](const CurveNearby& one) {
        return one.distance + (frame.fades(one.series->trial) ? pointerReach / 2 : 0);
    });
    return all;
}

/// "≈" stands before a value that was reported at another x.
QString valueAt(const FigureFrame& frame, const Trace& trace, double x) {
    const QPointF* point = pointAt(frame, trace.line, x);
    if (point == nullptr) {
        return {};
    }
    const Axis& axis = frame.figure().y;
    const bool isNotPositive = std::ranges::count(trace.notPositive, point->x()) > 0;
    const QString gap = isNotPositive ? "≤ 0" : "NaN";
    QString value = (point->x() == x ? "" : "≈ ") + (std::isnan(point->y()) ? gap : axis.textAt(point->y()));
    if (const QPointF* raw = pointNear(trace.raw, point->x(), 0); raw != nullptr && !std::isnan(raw->y())) {
        value = ReadoutWords::tr("%1 (raw %2)").arg(value, axis.textAt(raw->y()));
    }
    if (const QPointF* count = pointNear(trace.count, point->x(), 0); count != nullptr && !std::isnan(count->y())) {
        value += "  n = " + valueText(qRound(count->y()));
    }
    return value;
}

Readout readoutOf(const Figure& figure, const Dot& dot) {
    return {figure.x.title + "  " + figure.x.textAt(dot.position.x()),
            {{dot.trial, dot.shownColour(), dot.shownName(), figure.y.textAt(dot.position.y()), dot.position}}};
}

} // namespace

Readout readoutAt(const FigureFrame& frame, std::optional<double> cursor, std::optional<QPointF> pointer) {
    constexpr std::size_t most = 6;
    const Figure& figure = frame.figure();
    if (!figure.dots.empty()) {
        const Dot* dot = pointer ? dotUnder(frame, *pointer) : nullptr;
        return dot != nullptr ? readoutOf(figure, *dot) : Readout();
    }
    if (!cursor) {
        return {};
    }
    auto near = curvesNear(frame, {frame.toScreen({*cursor, 0}).x(), pointer.value_or(frame.area().center()).y()});
    const QPointF* meant = near.empty() ? nullptr : pointAt(frame, near.front().trace->line, *cursor);
    if (meant == nullptr) {
        return {};
    }
    std::stable_sort(near.begin() + 1, near.end(), [&](const CurveNearby& one, const CurveNearby& other) {
        const auto claim = [&](const Series& series) {
            return std::pair(figure.best && series.trial == figure.best, figure.isHighlighted(series));
        };
        return claim(*one.series) > claim(*other.series);
    });
    const double x = meant->x();
    Readout readout{.heading =
                        figure.x.title + (near.front().trace->ownSteps.empty() ? "  " : " ≈ ") + figure.x.textAt(x),
                    .series = near.front().series,
                    .leftOut = static_cast<int>(near.size() - std::min(most, near.size()))};
    near.resize(std::min(most, near.size()));
    const auto positionOf = [&](const CurveNearby& one) {
        const QPointF* point = pointAt(frame, one.trace->line, x);
        return point != nullptr ? *point : QPointF(x, NAN);
    };
    std::ranges::stable_sort(near, std::greater{},
                             [&](const CurveNearby& one) { return std::fmin(positionOf(one).y(), INFINITY); });
    for (const CurveNearby& one : near) {
        const Series& series = *one.series;
        readout.nearest = &series == readout.series ? readout.readings.size() : readout.nearest;
        readout.readings.push_back(
            {series.trial, series.colour,
             figure.best && series.trial == figure.best ? ReadoutWords::tr("%1 (best)").arg(series.name) : series.name,
             valueAt(frame, *series.trace, x), positionOf(one),
             series.companion ? valueAt(frame, *series.companion, x) : QString()});
    }
    return readout;
}

std::optional<TrialId> trialUnder(const FigureFrame& frame, const QPointF& pointer) {
    if (const Dot* dot = dotUnder(frame, pointer)) {
        return dot->trial;
    }
    const auto near = curvesNear(frame, pointer);
    return !near.empty() && near.front().distance <= pointerReach ? near.front().series->trial : std::nullopt;
}

} // namespace thresher::gui
