#pragma once

#include "common/config/check.h"

namespace thresher {

/// Rewrites a sweep of Weights & Biases into Thresher's keys, and leaves any other config alone. False if it has
/// errors.
bool translateSweep(YamlNode& root, ConfigReport& report);

} // namespace thresher
