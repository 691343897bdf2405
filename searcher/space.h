#pragma once

#include "common/config/experiment_config.h"

namespace thresher {

using Space = std::vector<Hyperparameter>;

/// Trial `number`'s hyperparameters, as a nested map. Each value follows from the seed, the number and its own name
/// alone: any machine draws the same trial, and adding a hyperparameter leaves the others' draws as they were.
Json drawPoint(const Space& space, std::uint32_t experimentSeed, std::int64_t number);

/// In [0, 2^31).
std::int64_t trialSeed(std::uint32_t experimentSeed, std::int64_t number);

std::int64_t gridSize(const Space& space);
/// The last leaf varies fastest.
Json gridPoint(const Space& space, std::int64_t index);

} // namespace thresher
