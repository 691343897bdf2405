#pragma once

#include "common/config/check.h"

namespace thresher {

/// A sweep's `parameters` as `hyperparameters`. On a grid, each must have a finite number of values.
YamlNode hyperparametersOfSweep(const YamlNode& parameters, bool isGrid, ConfigReport& report);

} // namespace thresher
