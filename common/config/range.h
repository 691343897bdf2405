#pragma once

#include "common/config/experiment_config.h"

/// The arithmetic of a hyperparameter's range. An `int`, or a `double` with a step, has levels: its values, from 0 up.
namespace thresher {

/// 0 for a continuum.
std::int64_t levelsOf(const Hyperparameter& range);
Json valueAtLevel(const Hyperparameter& range, std::int64_t level);
/// Not whole for a number between two levels, and beyond them for one outside of the range.
double levelOf(const Hyperparameter& range, double number);

/// The value below which `share`, from 0 to 1, of a continuous range's draws fall. Only rounding gives the upper end.
Json valueAlong(const Hyperparameter& range, double share);
/// The other way round.
double shareOf(const Hyperparameter& range, double number);

/// How many points a grid takes of it. It may be any hyperparameter.
std::int64_t gridPointsOf(const Hyperparameter& leaf);
Json gridValueOf(const Hyperparameter& leaf, std::int64_t index);

} // namespace thresher
