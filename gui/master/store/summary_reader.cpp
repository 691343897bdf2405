#include "gui/master/store/summary_reader.h"

#include <cmath>
#include <ranges>

namespace thresher {

void addToSummary(MetricSummary& summary, const Point& point) {
    summary.lastStep = point.step;
    summary.lastTime = point.time;
    summary.last = point.value;
    if (std::isfinite(point.value)) {
        summary.min = std::min(summary.min.value_or(point.value), point.value);
        summary.max = std::max(summary.max.value_or(point.value), point.value);
    }
}

api::Values SummaryReader::read(const api::GetValuesAt& request) {
    api::Values reply;
    for (const TrialId trial : request.trials) {
        const std::vector<Block> blocks = m_blocks.blocksOf(trial, request.series);
        const std::optional<Point> end = lastOf(blocks, {INT64_MAX});
        const auto point = end && end->step >= request.step ? lastOf(blocks, {request.step}) : std::nullopt;
        reply.values.push_back(point ? std::optional(point->value) : std::nullopt);
    }
    return reply;
}

std::optional<MetricSummary> SummaryReader::summaryOf(TrialId trial, const SeriesName& series) {
    const std::vector<Block> blocks = m_blocks.blocksOf(trial, series);
    const std::optional<Point> last = lastOf(blocks, {INT64_MAX});
    if (!last) {
        return std::nullopt;
    }
    MetricSummary summary;
    for (const Block& block : blocks) {
        std::ranges::for_each(outlineOf(block), [&](const Point& point) { addToSummary(summary, point); });
    }
    addToSummary(summary, *last);
    return summary;
}

std::optional<Point> SummaryReader::lastUpTo(TrialId trial, const SeriesName& series, CourseLimit limit) {
    return lastOf(m_blocks.blocksOf(trial, series), limit);
}

std::optional<Point> SummaryReader::lastOf(const std::vector<Block>& blocks, CourseLimit limit) {
    const auto admits = [&](const Point& point) { return limit.admits(point); };
    for (const Block& block : std::views::reverse(blocks)) {
        if (limit.isTime ? std::ranges::none_of(outlineOf(block), admits) : block.steps.first > limit.limit) {
            continue;
        }
        const Points points = truePointsOf(block);
        if (const auto found = std::find_if(points.rbegin(), points.rend(), admits); found != points.rend()) {
            return *found;
        }
    }
    return std::nullopt;
}

Points SummaryReader::outlineOf(const Block& block) {
    if (block.isCut || !block.hasSummaries()) {
        return truePointsOf(block);
    }
    return block.isTrueAt(block.steps.first) ? m_blocks.load(block, BlockReader::Level::Coarse) : Points();
}

Points SummaryReader::truePointsOf(const Block& block) {
    if (!block.isCut && !block.isTrueAt(block.steps.first)) {
        return {};
    }
    Points points = m_blocks.load(block, BlockReader::Level::All);
    std::erase_if(points, [&](const Point& point) { return !block.isTrueAt(point.step); });
    return points;
}

} // namespace thresher
