#pragma once

#include "common/config/check.h"

namespace thresher {

/// The number of the objective's values so far, at which a sweep's trials are cut.
inline constexpr const char* sweepTimeMetric = "_iteration";

/// Rewrites a sweep of Weights & Biases into Thresher's keys, and leaves any other config alone. False if it has
/// errors.
bool translateSweep(YamlNode& root, ConfigReport& report);

} // namespace thresher
