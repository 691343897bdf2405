#pragma once

#include "common/series/step_map.h"
#include "gui/master/store/block_reader.h"

namespace thresher {

/// The series that has the epoch for each step of `series`, where a script's lines give both.
inline SeriesName epochsBeside(const SeriesName& series) {
    return {series.group, "epoch"};
}

/// Finds where one trial's series lies along another, from what that trial has reported.
class RulerReader {
public:
    RulerReader(BlockReader& blocks, const Trial& trial, const SeriesName& series, const api::Ruler& ruler);

    /// NaN for a step that has no place.
    [[nodiscard]] double placeOf(std::int64_t step) const;

private:
    /// None where the two series count alike.
    std::optional<StepMap> m_toSteps;
    /// None where the ruler's steps are the places.
    std::optional<StepMap> m_toValues;
};

/// Superseded points count too.
std::int64_t pointsIn(const std::vector<BlockReader::Block>& blocks);

} // namespace thresher
