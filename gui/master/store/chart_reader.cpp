#include "gui/master/store/chart_reader.h"

#include "common/config/experiment_config.h"
#include "common/serial/packing.h"
#include "common/series/middle.h"
#include "common/series/statistics.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/ruler_reader.h"
#include "gui/master/store/schema.h"
#include "gui/master/store/stored_rows.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

int columnsOf(const api::GetCurves& request) {
    constexpr int widest = 16384;
    return std::clamp(request.width, 1, widest);
}

Smoother smootherFor(const api::GetCurves& request, const std::vector<BlockReader::Block>& blocks) {
    const double remembered = std::clamp(request.smoothing, 0.0, 1.0) * static_cast<double>(pointsIn(blocks));
    return Smoother(remembered / (remembered + 1));
}

/// For these steps, and those of the lines.
Points placesOf(const std::vector<const Points*>& lines, std::vector<std::int64_t> steps,
                const std::function<double(std::int64_t)>& placeOf) {
    for (const Points* line : lines) {
        std::ranges::transform(*line, std::back_inserter(steps), &Point::step);
    }
    std::ranges::sort(steps);
    steps.erase(std::ranges::unique(steps).begin(), steps.end());
    Points places;
    std::ranges::for_each(steps, [&](std::int64_t step) { places.push_back({step, 0, placeOf(step)}); });
    return places;
}

Trial storedTrialOf(Database& database, TrialId id) {
    Rows row = database.query("SELECT body FROM trials WHERE id = ?", id);
    return row.next() ? trialOfRow(database, id, row.bytes(0)) : Trial{};
}

Point placed(Point point, std::optional<Millis> origin) {
    point.step = origin ? point.time - *origin : point.step;
    return point;
}

/// A summary stands in for its points when it is no wider than a column, so the work follows the width.
BlockReader::Level levelFor(const BlockReader::Block& block, StepRange range, const ColumnReducer& columns) {
    using enum BlockReader::Level;
    if (!range.contains(block.steps.first) || !range.contains(block.steps.last) || block.isCut ||
        !block.hasSummaries()) {
        return All;
    }
    if (block.steps.span() <= columns.stepsPerColumn()) {
        return Coarse;
    }
    return static_cast<double>(block.bucketSpan) <= columns.stepsPerColumn() ? Fine : All;
}

/// Leaves the block's true points in `points`, and gives the others. All are placed.
Points takeSuperseded(const BlockReader::Block& block, Points& points) {
    Points superseded;
    if (block.cut || block.floor) {
        const auto isSuperseded = [&](const Point& point) { return !block.isTrueAt(point.step); };
        for (const Point& point : points) {
            if (isSuperseded(point)) {
                superseded.push_back(placed(point, block.origin));
            }
        }
        std::erase_if(points, isSuperseded);
    }
    if (block.origin) {
        std::ranges::for_each(points, [&](Point& point) { point = placed(point, block.origin); });
    }
    return superseded;
}

} // namespace

api::Curves ChartReader::read(const api::GetCurves& request) {
    std::vector<std::pair<TrialId, std::vector<Block>>> trials;
    std::optional<StepRange> extent;
    for (const TrialId trial : request.trials) {
        for (const Block& block : trials.emplace_back(trial, blocksToChart(trial, request)).second) {
            const StepRange before = extent.value_or(block.steps);
            extent = {std::min(before.first, block.steps.first), std::max(before.last, block.steps.last)};
        }
    }
    const StepRange range = request.range.value_or(extent.value_or(StepRange{}));
    api::Curves reply;
    for (const auto& [trial, blocks] : trials) {
        reply.curves.push_back(curveOf(trial, blocks, range, request));
    }
    for (Message& loss : m_blocks.takeLosses()) {
        const auto curve = std::ranges::find(reply.curves, loss.args["trial"].get<TrialId>(), &Curve::trial);
        curve->losses.push_back(std::move(loss));
    }
    for (const std::vector<TrialId>& group : request.groups) {
        reply.bands.push_back(bandOf(group, request));
        reply.bands.back().losses = m_blocks.takeLosses();
    }
    return reply;
}

api::Records ChartReader::read(const api::GetRecords& request) {
    const auto keepImprovements = [&](const Points& points) {
        Points kept;
        for (const Point& point : points) {
            const double toBeat = kept.empty() ? INFINITY : rankKey(kept.back().value, request.smallerIsBetter);
            if (rankKey(point.value, request.smallerIsBetter) < toBeat) {
                kept.push_back(point);
            }
        }
        return kept;
    };
    api::Records reply;
    Points all;
    for (Rows row = m_database.query("SELECT id FROM trials WHERE experiment = ?", request.experiment); row.next();) {
        const Points own =
            keepImprovements(m_reader.trueCurve(TrialId{row.integer(0)}, {validationGroup, request.metric}));
        for (const Point& point : own) {
            all.push_back({row.integer(0), point.time, point.value});
        }
        if (!own.empty()) {
            reply.bestOfEachTrial.push_back(all.back());
        }
    }
    std::ranges::stable_sort(all, {}, &Point::time);
    reply.records = keepImprovements(all);
    return reply;
}

std::vector<ChartReader::Block> ChartReader::blocksToChart(TrialId trial, const api::GetCurves& request) {
    std::vector<Block> blocks = m_blocks.blocksOf(trial, request.series);
    auto block = blocks.begin();
    Millis ranBefore = 0;
    bool hasFailed = false;
    for (Rows row = m_database.query("SELECT run, body FROM runs WHERE trial = ? ORDER BY run", trial);
         block != blocks.end() && row.next();) {
        const auto run = runOfRow(trial, row.integer(0), row.bytes(1));
        for (; block != blocks.end() && block->run == row.integer(0); ++block) {
            block->followsFailure = std::exchange(hasFailed, false);
            if (request.isByTime) {
                placeInTime(*block, run.started - ranBefore);
            }
        }
        if (run.exit) {
            using enum ExitRecord::Outcome;
            ranBefore += std::max<Millis>(0, run.exit->time - run.started);
            hasFailed = hasFailed || run.exit->outcome == Crashed || run.exit->outcome == Lost;
        }
    }
    return blocks;
}

void ChartReader::placeInTime(Block& block, Millis origin) {
    block.origin = origin;
    const Points outline = m_blocks.load(block, block.hasSummaries() ? Level::Coarse : Level::All);
    if (outline.empty()) {
        block.steps = {0, 0};
        return;
    }
    const auto [first, last] = std::ranges::minmax(outline, {}, &Point::time);
    block.steps = {first.time - origin, last.time - origin};
    // Buckets' spans are stored in steps alone. Points come about evenly, and a quarter more allows for the rest.
    block.bucketSpan = (last.time - first.time) * std::int64_t{bucketPoints * 5 / 4} / block.count;
}

/// Smoothing needs every point.
Curve ChartReader::curveOf(TrialId trial, const std::vector<Block>& blocks, StepRange range,
                           const api::GetCurves& request) {
    const int width = columnsOf(request);
    const bool smooths = request.smoothing > 0;
    Curve curve{trial};
    ColumnReducer trueCurve(range, width);
    ColumnReducer smoothed(range, smooths ? width : 1);
    Smoother smoother = smootherFor(request, blocks);
    std::map<std::int64_t, ColumnReducer> superseded;
    Points points;
    for (const Block& block : blocks) {
        if (block.followsFailure) {
            curve.restarts.push_back(block.steps.first);
        }
        if ((block.steps.last < range.first && !smooths) || block.steps.first > range.last) {
            continue;
        }
        points.clear();
        points = m_blocks.load(block, smooths ? Level::All : levelFor(block, range, trueCurve), std::move(points));
        if (const Points others = takeSuperseded(block, points); !others.empty()) {
            superseded.try_emplace(block.run, range, width).first->second.add(others);
        }
        trueCurve.add(points);
        if (smooths) {
            std::ranges::for_each(points, [&](Point& point) { point.value = smoother.next(point.value); });
            smoothed.add(points);
        }
    }
    curve.points = trueCurve.points();
    curve.smoothed = smoothed.points();
    for (const auto& [run, reducer] : superseded) {
        curve.superseded.push_back(reducer.points());
    }
    if (request.ruler && !blocks.empty()) {
        const RulerReader ruler(m_blocks, storedTrialOf(m_database, trial), request.series, *request.ruler);
        std::vector<const Points*> lines{&curve.points, &curve.smoothed};
        std::ranges::for_each(curve.superseded, [&](const Points& piece) { lines.push_back(&piece); });
        curve.places = placesOf(lines, curve.restarts, [&](std::int64_t step) { return ruler.placeOf(step); });
    }
    return curve;
}

std::vector<PlacedValue> ChartReader::memberOf(TrialId trial, const api::GetCurves& request) {
    const std::vector<Block> blocks = blocksToChart(trial, request);
    std::optional<RulerReader> ruler;
    if (request.ruler) {
        ruler.emplace(m_blocks, storedTrialOf(m_database, trial), request.series, *request.ruler);
    }
    std::vector<PlacedValue> member;
    Smoother smoother = smootherFor(request, blocks);
    for (const Block& block : blocks) {
        for (const Point& point : m_blocks.load(block, Level::All)) {
            if (block.isTrueAt(point.step)) {
                const std::int64_t step = placed(point, block.origin).step;
                member.push_back(
                    {ruler ? ruler->placeOf(step) : static_cast<double>(step), smoother.next(point.value)});
            }
        }
    }
    return member;
}

Band ChartReader::bandOf(const std::vector<TrialId>& group, const api::GetCurves& request) {
    std::vector<std::vector<PlacedValue>> members;
    std::ranges::for_each(group, [&](TrialId trial) { members.push_back(memberOf(trial, request)); });
    const std::vector<Middle> middles = middlesOf(std::move(members));
    if (middles.empty()) {
        return {};
    }
    const auto stepOf = [&](std::size_t index) {
        return request.ruler ? static_cast<std::int64_t>(index)
                             : static_cast<std::int64_t>(std::clamp(middles[index].x, -9e18, 9e18));
    };
    const auto outline = [&](const auto& valueOf) {
        ColumnReducer reducer(request.range.value_or(StepRange{stepOf(0), stepOf(middles.size() - 1)}),
                              columnsOf(request));
        for (std::size_t index = 0; index < middles.size(); ++index) {
            reducer.add({stepOf(index), 0, static_cast<double>(std::invoke(valueOf, middles[index]))});
        }
        return reducer.points();
    };
    Band band{outline(&Middle::median), outline(&Middle::lower), outline(&Middle::upper), outline(&Middle::count)};
    if (request.ruler) {
        band.places = placesOf({&band.median, &band.lower, &band.upper, &band.count}, {},
                               [&](std::int64_t index) { return middles[index].x; });
    }
    return band;
}

} // namespace thresher
