#include "gui/charts/traces.h"

#include "common/serial/csv.h"

#include <ostream>

namespace thresher::gui {
namespace {

/// Turns the points of one reply into positions.
class TraceMaker {
public:
    TraceMaker(const Points& places, bool isLog) : m_places(places), m_values{.isLog = isLog} {}

    [[nodiscard]] Trace of(const Curve& curve) const {
        Trace trace = around(curve.points);
        trace.losses = curve.losses;
        if (!curve.smoothed.empty()) {
            trace.raw = std::exchange(trace.line, lineOf(curve.smoothed, m_values));
        }
        for (const Points& piece : curve.superseded) {
            trace.superseded.push_back(lineOf(piece, m_values));
        }
        for (const std::int64_t step : curve.restarts) {
            trace.restarts.push_back(placeOf(step));
        }
        std::erase_if(trace.superseded,
                      [](const Line& line) { return !std::ranges::is_sorted(line, {}, &QPointF::x); });
        if (!std::ranges::is_sorted(trace.line, {}, &QPointF::x)) {
            trace.course = trace.line;
            trace.raw.clear();
        }
        for (Line* line : {&trace.line, &trace.raw, &trace.ownSteps}) {
            if (!std::ranges::is_sorted(*line, {}, &QPointF::x)) {
                std::ranges::stable_sort(*line, {}, &QPointF::x);
            }
        }
        return trace;
    }

    [[nodiscard]] Trace of(const Band& band) const {
        Trace trace = around(band.median);
        trace.lower = lineOf(band.lower, m_values);
        trace.upper = lineOf(band.upper, m_values);
        trace.count = lineOf(band.count, {});
        trace.losses = band.losses;
        return trace;
    }

private:
    [[nodiscard]] double placeOf(std::int64_t step) const {
        const auto place = std::ranges::lower_bound(m_places, step, {}, &Point::step);
        return place != m_places.end() ? place->value : static_cast<double>(step);
    }

    [[nodiscard]] Line lineOf(const Points& points, const Axis& values) const {
        Line line;
        line.reserve(points.size());
        for (const Point& point : points) {
            if (const double x = placeOf(point.step); std::isfinite(x)) {
                line.emplace_back(x, values.place(point.value));
            }
        }
        return line;
    }

    [[nodiscard]] Trace around(const Points& points) const {
        Trace trace{.line = lineOf(points, m_values)};
        trace.isUnplaced = trace.line.empty() && !points.empty();
        for (const Point& point : points) {
            if (!std::isfinite(point.value)) {
                trace.notFinite.push_back(placeOf(point.step));
            } else if (m_values.isLog && point.value <= 0) {
                trace.notPositive.push_back(placeOf(point.step));
            }
        }
        for (const Point& place : m_places) {
            if (std::isfinite(place.value)) {
                trace.ownSteps.emplace_back(place.value, static_cast<double>(place.step));
            }
        }
        return trace;
    }

    const Points& m_places;
    Axis m_values;
};

Trace stitched(const Trace& whole, Trace part) {
    for (const auto member : {&Trace::line, &Trace::raw, &Trace::lower, &Trace::upper, &Trace::count}) {
        const Line& outer = whole.*member;
        Line& inner = part.*member;
        if (inner.empty()) {
            inner = outer;
            continue;
        }
        inner.insert(inner.end(), std::ranges::upper_bound(outer, inner.back().x(), {}, &QPointF::x), outer.end());
        inner.insert(inner.begin(), outer.begin(), std::ranges::lower_bound(outer, inner.front().x(), {}, &QPointF::x));
    }
    part.superseded = whole.superseded;
    part.restarts = whole.restarts;
    part.ownSteps = whole.ownSteps;
    part.losses = part.losses.empty() ? whole.losses : part.losses;
    part.x = whole.x;
    return part;
}

/// The steps that these slots have within a zoom, and a quarter more on each side, for the first moment of a pan.
StepRange stepsWithin(const Extent& zoom, std::span<TraceSlot* const> slots) {
    const Extent wider = zoom.padded(0.25);
    Extent steps = slots.front()->ruler ? Extent() : wider;
    for (const TraceSlot* slot : slots) {
        std::ranges::for_each(partOf(slot->whole->ownSteps, wider), [&](const QPointF& at) { steps.include(at.y()); });
    }
    const auto stepOf = [](double step) { return static_cast<std::int64_t>(std::clamp(step, -9e18, 9e18)); };
    return steps.isEmpty() ? StepRange{0, 0} : StepRange{stepOf(steps.low) - 1, stepOf(steps.high) + 1};
}

/// The slots have one ruler.
void fetchBatch(Client& client, const TraceQuery& query, const std::optional<Extent>& zoom,
                std::span<TraceSlot* const> slots) {
    api::GetCurves request{.series = query.series,
                           .range = zoom ? std::optional(stepsWithin(*zoom, slots)) : std::nullopt,
                           .width = zoom ? query.columns * 3 / 2 : query.columns,
                           .isByTime = query.isByTime,
                           .smoothing = query.smoothing,
                           .ruler = slots.front()->ruler};
    for (const TraceSlot* slot : slots) {
        if (slot->isGroup) {
            request.groups.push_back(slot->trials);
        } else {
            request.trials.push_back(slot->trials.front());
        }
    }
    const api::Curves reply = client.call(request);
    const auto traceOf = [&](const auto& curve) { return TraceMaker(curve.places, query.isLog).of(curve); };
    const Axis values{.isLog = query.isLog};
    std::size_t curves = 0;
    std::size_t bands = 0;
    for (TraceSlot* slot : slots) {
        Trace trace = slot->isGroup ? traceOf(reply.bands.at(bands++)) : traceOf(reply.curves.at(curves++));
        if (zoom) {
            slot->shown = measured(stitched(*slot->whole, std::move(trace)), values, *zoom);
        } else {
            slot->shown = slot->whole = measured(std::move(trace), values);
        }
    }
}

/// In batches, so that no reply is huge, and other charts get their turn.
void fetchTraces(Client& client, const TraceQuery& query, const std::optional<Extent>& zoom,
                 std::vector<TraceSlot*> slots) {
    constexpr std::ptrdiff_t batchSize = 50;
    std::ranges::stable_sort(slots, {}, &TraceSlot::ruler);
    for (auto first = slots.begin(); first != slots.end();) {
        const auto last = std::find_if(first, first + std::min(batchSize, slots.end() - first),
                                       [&](const TraceSlot* slot) { return slot->ruler != (*first)->ruler; });
        fetchBatch(client, query, zoom, {first, last});
        first = last;
    }
}

} // namespace

void loadTraces(Client& client, const TraceQuery& query, const std::optional<Extent>& zoom,
                std::vector<TraceSlot>& slots) {
    std::vector<TraceSlot*> missing;
    for (TraceSlot& slot : slots) {
        slot.shown = slot.whole;
        if (!slot.whole) {
            missing.push_back(&slot);
        }
    }
    fetchTraces(client, query, {}, std::move(missing));
    if (!zoom) {
        return;
    }
    std::vector<TraceSlot*> refined;
    for (TraceSlot& slot : slots) {
        // Where x does not only rise, no one range of steps belongs to the zoom.
        if (slot.whole->course.empty()) {
            refined.push_back(&slot);
        } else {
            slot.shown = measured(*slot.whole, {.isLog = query.isLog}, *zoom);
        }
    }
    fetchTraces(client, query, zoom, std::move(refined));
}

void writePoints(Client& client, const std::vector<TrialId>& trials, const std::vector<SeriesName>& series,
                 std::ostream& out) {
    out << "trial,group,name,step,time,value\n";
    for (const SeriesName& one : series) {
        for (const TrialId trial : trials) {
            const std::string start =
                std::to_string(numberOf(trial)) + "," + csvText(one.group) + "," + csvText(one.name) + ",";
            if (!out) {
                return;
            }
            client.forEachPage({.trial = trial, .series = one}, [&](const Points& points) {
                for (const Point& point : points) {
                    out << start << std::to_string(point.step) << ','
                        << exactText(static_cast<double>(point.time) / 1000) << ',' << exactText(point.value) << '\n';
                }
            });
        }
    }
}

} // namespace thresher::gui
