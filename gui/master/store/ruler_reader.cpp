#include "gui/master/store/ruler_reader.h"

#include <algorithm>

namespace thresher {
namespace {

using RulerBlocks = std::vector<BlockReader::Block>;

/// A block's outline stands in for its points unless `needsAll` says otherwise of that outline.
Points truePointsOf(BlockReader& reader, const RulerBlocks& blocks,
                    const std::function<bool(const Points&)>& needsAll) {
    using enum BlockReader::Level;
    Points all;
    for (const BlockReader::Block& block : blocks) {
        const bool hasOutline = block.hasSummaries() && !block.isCut;
        Points points = reader.load(block, hasOutline ? Coarse : All);
        if (hasOutline && !points.empty() && needsAll(points)) {
            points = reader.load(block, All);
        }
        std::ranges::copy_if(points, std::back_inserter(all),
                             [&](const Point& point) { return block.isTrueAt(point.step); });
    }
    return all;
}

/// Of the denser series, only the blocks in which the sparser has a point are read. Nothing for two series that were
/// reported in step.
std::optional<StepMap> mapBetween(BlockReader& reader, const Trial& trial, const SeriesName& from,
                                  const SeriesName& to) {
    constexpr std::int64_t mostAnchors = 20'000;
    const RulerBlocks own = reader.blocksOf(trial.id, from);
    const RulerBlocks other = reader.blocksOf(trial.id, to);
    if (!own.empty() && pointsIn(own) == pointsIn(other) && own.front().steps.first == other.front().steps.first &&
        own.back().steps.last == other.back().steps.last) {
        return {};
    }
    const bool isOwnSparser = pointsIn(own) <= pointsIn(other);
    const bool areFew = std::min(pointsIn(own), pointsIn(other)) <= mostAnchors;
    const Points sparse =
        truePointsOf(reader, isOwnSparser ? own : other, [&](const Points& /*outline*/) { return areFew; });
    std::vector<Millis> times(sparse.size());
    std::ranges::transform(sparse, times.begin(), &Point::time);
    std::ranges::sort(times);
    const auto isNeeded = [&](const Points& outline) {
        const auto [first, last] = std::ranges::minmax(outline, {}, &Point::time);
        return std::ranges::lower_bound(times, first.time) != std::ranges::upper_bound(times, last.time);
    };
    const Points dense = truePointsOf(reader, isOwnSparser ? other : own, isNeeded);
    const SeriesName& sparser = isOwnSparser ? from : to;
    const SeriesName& denser = isOwnSparser ? to : from;
    Points epochs;
    if (axisOf(trial.axes, sparser.group, sparser.name) == StepAxis::Epoch &&
        axisOf(trial.axes, denser.group, denser.name) == StepAxis::Step) {
        epochs = truePointsOf(reader, reader.blocksOf(trial.id, epochsBeside(denser)), isNeeded);
    }
    return StepMap::between(isOwnSparser ? sparse : dense, isOwnSparser ? dense : sparse, isOwnSparser, epochs);
}

} // namespace

RulerReader::RulerReader(BlockReader& blocks, const Trial& trial, const SeriesName& series, const api::Ruler& ruler) {
    if (!ruler.countsAlike) {
        m_toSteps = mapBetween(blocks, trial, series, ruler.series);
    }
    if (ruler.kind != api::Ruler::Kind::Steps) {
        Points points = truePointsOf(blocks, blocks.blocksOf(trial.id, ruler.series),
                                     [](const Points& /*outline*/) { return true; });
        m_toValues =
            ruler.kind == api::Ruler::Kind::Epochs ? StepMap::toEpochs(points) : StepMap::toValues(std::move(points));
    }
}

double RulerReader::placeOf(std::int64_t step) const {
    const double along = m_toSteps ? m_toSteps->at(static_cast<double>(step)) : static_cast<double>(step);
    return m_toValues ? m_toValues->at(along) : along;
}

std::int64_t pointsIn(const std::vector<BlockReader::Block>& blocks) {
    std::int64_t count = 0;
    std::ranges::for_each(blocks, [&](const BlockReader::Block& block) { count += block.count; });
    return count;
}

} // namespace thresher
