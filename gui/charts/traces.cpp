#include "gui/charts/traces.h"

#include "common/serial/csv.h"

#include <ostream>

namespace thresher::gui {
namespace {

Line lineOf(const Points& points, const Axis& values) {
    Line line(points.size());
    std::ranges::transform(points, line.begin(), [&](const Point& point) {
        return QPointF(static_cast<double>(point.step), values.place(point.value));
    });
    return line;
}

void markNotFinite(Trace& trace, const Points& points) {
    for (const Point& point : points) {
        if (!std::isfinite(point.value)) {
            trace.notFinite.push_back(static_cast<double>(point.step));
        }
    }
}

Trace traceOf(const Curve& curve, const Axis& values) {
    Trace trace{.line = lineOf(curve.points, values),
                .restarts = {curve.restarts.begin(), curve.restarts.end()},
                .losses = curve.losses};
    if (!curve.smoothed.empty()) {
        trace.raw = std::exchange(trace.line, lineOf(curve.smoothed, values));
    }
    for (const Points& piece : curve.superseded) {
        trace.superseded.push_back(lineOf(piece, values));
    }
    markNotFinite(trace, curve.points);
    return trace;
}

Trace traceOf(const Band& band, const Axis& values) {
    Trace trace{.line = lineOf(band.median, values),
                .lower = lineOf(band.lower, values),
                .upper = lineOf(band.upper, values),
                .count = lineOf(band.count, {}),
                .losses = band.losses};
    markNotFinite(trace, band.median);
    return trace;
}

Trace stitched(const Trace& whole, Trace part, const StepRange& range) {
    for (const auto member : {&Trace::line, &Trace::raw, &Trace::lower, &Trace::upper, &Trace::count}) {
        const Line& outer = whole.*member;
        Line& inner = part.*member;
        inner.insert(inner.begin(), outer.begin(), std::ranges::lower_bound(outer, range.first, {}, &QPointF::x));
        inner.insert(inner.end(), std::ranges::upper_bound(outer, range.last, {}, &QPointF::x), outer.end());
    }
    part.superseded = whole.superseded;
    part.restarts = whole.restarts;
    part.losses = part.losses.empty() ? whole.losses : part.losses;
    part.x = whole.x;
    return part;
}

/// In batches, so that no reply is huge, and other charts get their turn.
void fetchTraces(Client& client, const TraceQuery& query, const std::optional<StepRange>& range, int columns,
                 std::span<TraceSlot* const> slots, const std::function<void(TraceSlot&, Trace)>& take) {
    constexpr std::size_t batchSize = 50;
    const Axis values{.isLog = query.isLog};
    for (std::size_t first = 0; first < slots.size(); first += batchSize) {
        const auto batch = slots.subspan(first, std::min(batchSize, slots.size() - first));
        api::GetCurves request{{}, query.series, range, columns, query.isByTime, query.smoothing};
        for (const TraceSlot* slot : batch) {
            if (slot->isGroup) {
                request.groups.push_back(slot->trials);
            } else {
                request.trials.push_back(slot->trials.front());
            }
        }
        const api::Curves reply = client.call(request);
        std::size_t curves = 0;
        std::size_t bands = 0;
        for (TraceSlot* slot : batch) {
            take(*slot,
                 slot->isGroup ? traceOf(reply.bands.at(bands++), values) : traceOf(reply.curves.at(curves++), values));
        }
    }
}

} // namespace

void loadTraces(Client& client, const TraceQuery& query, const std::optional<Extent>& zoom,
                std::vector<TraceSlot>& slots) {
    std::vector<TraceSlot*> all;
    std::vector<TraceSlot*> missing;
    for (TraceSlot& slot : slots) {
        all.push_back(&slot);
        slot.shown = slot.whole;
        if (!slot.whole) {
            missing.push_back(&slot);
        }
    }
    fetchTraces(client, query, {}, query.columns, missing,
                [](TraceSlot& slot, Trace trace) { slot.shown = slot.whole = measured(std::move(trace), {}); });
    if (zoom) {
        // A quarter more on each side, for the first moment of a pan.
        const auto stepAt = [&](double share) {
            return static_cast<std::int64_t>(std::clamp(zoom->at(share), -9e18, 9e18));
        };
        const StepRange range{stepAt(-0.25) - 1, stepAt(1.25) + 1};
        fetchTraces(client, query, range, query.columns * 3 / 2, all, [&](TraceSlot& slot, Trace part) {
            slot.shown = measured(stitched(*slot.whole, std::move(part), range), {}, *zoom);
        });
    }
}

void writePoints(Client& client, const std::vector<TrialId>& trials, const SeriesName& series, std::ostream& out) {
    out << "trial,group,name,step,time,value\n";
    for (const TrialId trial : trials) {
        const std::string start =
            std::to_string(numberOf(trial)) + "," + csvText(series.group) + "," + csvText(series.name) + ",";
        if (!out) {
            return;
        }
        client.forEachPage({.trial = trial, .series = series}, [&](const Points& points) {
            for (const Point& point : points) {
                out << start << std::to_string(point.step) << ',' << exactText(static_cast<double>(point.time) / 1000)
                    << ',' << exactText(point.value) << '\n';
            }
        });
    }
}

} // namespace thresher::gui
