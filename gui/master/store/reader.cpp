#include "gui/master/store/reader.h"

#include "common/series/block.h"
#include "gui/master/store/schema.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr std::size_t pagePoints = std::size_t{1} << 18U;
constexpr std::size_t pageBytes = std::size_t{1} << 20U;
constexpr int widest = 16384;

} // namespace

api::SeriesList Reader::read(const api::ListSeries& request) {
    Rows rows =
        request.trial
            ? m_database.query(R"(SELECT "group", name FROM series WHERE trial = ? ORDER BY 1, 2)", *request.trial)
            : m_database.query(R"(SELECT DISTINCT "group", name FROM series JOIN trials ON trials.id = trial
                                          WHERE experiment = ? ORDER BY 1, 2)",
                               request.experiment);
    api::SeriesList list;
    while (rows.next()) {
        list.series.push_back({std::string(rows.bytes(0)), std::string(rows.bytes(1))});
    }
    return list;
}

api::Curves Reader::read(const api::GetCurves& request) {
    std::vector<std::pair<TrialId, std::vector<Block>>> trials;
    std::optional<StepRange> extent;
    for (const TrialId trial : request.trials) {
        for (const Block& block : trials.emplace_back(trial, blocksOf(trial, request.series)).second) {
            const StepRange before = extent.value_or(block.steps);
            extent = {std::min(before.first, block.steps.first), std::max(before.last, block.steps.last)};
        }
    }
    const StepRange range = request.range.value_or(extent.value_or(StepRange{}));
    api::Curves reply;
    for (const auto& [trial, blocks] : trials) {
        reply.curves.push_back(reduce(trial, blocks, range, std::clamp(request.width, 1, widest)));
    }
    return reply;
}

api::PointPage Reader::read(const api::GetPoints& request) {
    // The offset counts stored points, so it stays right when tails are merged between two pages.
    api::PointPage page;
    std::int64_t offset = 0;
    for (const Block& block : blocksOf(request.trial, request.series)) {
        if (page.points.size() >= pagePoints) {
            page.next = offset;
            break;
        }
        if (offset + block.count > request.offset) {
            const Points points = load(block, Level::All);
            std::copy_if(points.begin() + std::max<std::int64_t>(0, request.offset - offset), points.end(),
                         std::back_inserter(page.points),
                         [&](const Point& point) { return block.isTrueAt(point.step) != request.superseded; });
        }
        offset += block.count;
    }
    return page;
}

api::LogPage Reader::read(const api::GetLogs& request) {
    Rows rows = m_database.query(
        request.fromEnd ? "SELECT id, body FROM logs WHERE trial = ? AND id > ? AND id < ? ORDER BY id DESC"
                        : "SELECT id, body FROM logs WHERE trial = ? AND id > ? AND id < ? ORDER BY id",
        request.trial, request.after, request.before);
    api::LogPage page;
    std::size_t bytes = 0;
    for (; bytes < pageBytes && rows.next(); bytes += rows.bytes(1).size()) {
        page.chunks.emplace_back(unpack<LogChunk>(rows.bytes(1))).id = rows.integer(0);
    }
    page.isPartial = bytes >= pageBytes && rows.next();
    if (request.fromEnd) {
        std::ranges::reverse(page.chunks);
    }
    return page;
}

Points Reader::trueCurve(TrialId trial, const SeriesName& series) {
    Points points;
    for (std::optional<std::int64_t> offset = 0; offset;) {
        const api::PointPage page = read(api::GetPoints{.trial = trial, .series = series, .offset = *offset});
        points.insert(points.end(), page.points.begin(), page.points.end());
        offset = page.next;
    }
    return points;
}

std::vector<Reader::Block> Reader::blocksOf(TrialId trial, const SeriesName& series) {
    std::vector<Block> blocks;
    std::map<std::int64_t, std::int64_t> lowestStep;
    for (Rows row = m_database.query(
             R"(SELECT id, run, count, first_step, last_step, bucket_span FROM blocks
                WHERE series = (SELECT id FROM series WHERE trial = ? AND "group" = ? AND name = ?) ORDER BY run, id)",
             trial, series.group, series.name);
         row.next();) {
        const Block block{
            row.integer(0), row.integer(1), row.integer(2), {row.integer(3), row.integer(4)}, row.integer(5)};
        std::int64_t& lowest = lowestStep.try_emplace(block.run, block.steps.first).first->second;
        lowest = std::min(lowest, block.steps.first);
        blocks.push_back(block);
    }

    std::optional<std::int64_t> cut;
    auto block = blocks.rbegin();
    for (Rows row =
             m_database.query("SELECT run, resume_step, first_step FROM runs WHERE trial = ? ORDER BY run DESC", trial);
         row.next();) {
        const std::int64_t run = row.integer(0);
        for (; block != blocks.rend() && block->run == run; ++block) {
            block->cut = cut;
        }
        if (const auto lowest = lowestStep.find(run); lowest != lowestStep.end()) {
            cut = std::min(cut.value_or(lowest->second), lowest->second);
        } else if (const auto first = row.optionalInteger(2)) {
            const auto kept = std::max(*first, row.optionalInteger(1).value_or(*first));
            if (kept < cut.value_or(StepRange{}.last)) {
                cut = kept + 1;
            }
        }
    }
    return blocks;
}

Points Reader::load(const Block& block, Level level) {
    static constexpr std::array statements{"SELECT coarse FROM blocks WHERE id = ?",
                                           "SELECT fine FROM blocks WHERE id = ?",
                                           "SELECT points FROM blocks WHERE id = ?"};
    Points points;
    for (Rows row = m_database.query(statements.at(static_cast<std::size_t>(level)), block.id); row.next();) {
        decodeBlock(row.bytes(0), points);
    }
    return points;
}

/// A summary stands in for its points when it is no wider than a column, so the work follows the width.
Curve Reader::reduce(TrialId trial, const std::vector<Block>& blocks, StepRange range, int width) {
    ColumnReducer trueCurve(range, width);
    std::map<std::int64_t, ColumnReducer> superseded;
    for (const Block& block : blocks) {
        if (block.steps.last < range.first || block.steps.first > range.last) {
            continue;
        }
        const bool isUncut = range.contains(block.steps.first) && range.contains(block.steps.last) &&
                             block.isTrueAt(block.steps.first) == block.isTrueAt(block.steps.last);
        Level level = Level::All;
        if (isUncut && std::cmp_greater(block.count, bucketPoints)) {
            if (block.steps.span() <= trueCurve.stepsPerColumn()) {
                level = Level::Coarse;
            } else if (static_cast<double>(block.bucketSpan) <= trueCurve.stepsPerColumn()) {
                level = Level::Fine;
            }
        }
        for (const Point& point : load(block, level)) {
            (block.isTrueAt(point.step) ? trueCurve : superseded.try_emplace(block.run, range, width).first->second)
                .add(point);
        }
    }
    Curve curve{trial, trueCurve.points(), {}};
    for (const auto& [run, reducer] : superseded) {
        curve.superseded.push_back(reducer.points());
    }
    return curve;
}

} // namespace thresher
