#pragma once

#include "common/config/experiment_config.h"

namespace thresher {

/// Trial `number`'s hyperparameters, as a nested map. Each value follows from the seed, the number and its own name
/// alone: any machine draws the same trial, and adding a hyperparameter leaves the others' draws as they were.
/// `given` are values by dotted name, which are not drawn.
Json drawPoint(const Space& space, std::uint32_t experimentSeed, std::int64_t number,
               const Json& given = Json::object());

/// From a value for each leaf. It leaves out the conditional ones that do not apply.
Json pointFrom(const Space& space, std::vector<Json> values, const Json& given = Json::object());
/// Null if the point does not have it.
const Json* valueOf(const Json& point, const Hyperparameter& leaf);

/// In [0, 2^31).
std::int64_t trialSeed(std::uint32_t experimentSeed, std::int64_t number);

std::int64_t gridSize(const Space& space);
/// The last leaf varies fastest.
Json gridPoint(const Space& space, std::int64_t index);

} // namespace thresher
