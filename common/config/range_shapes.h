#pragma once

#include "common/config/experiment_config.h"

/// For a range whose draws are not uniform. A share is a place between its ends, from 0 to 1, on its own scale.
namespace thresher {

/// The share below which so many of the draws fall.
double shareAtQuantile(const Hyperparameter& range, double quantile);
/// The other way round. A share beyond the ends stays as it is.
double quantileOfShare(const Hyperparameter& range, double share);

} // namespace thresher
