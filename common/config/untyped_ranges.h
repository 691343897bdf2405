#pragma once

#include "common/config/check.h"

namespace thresher {

/// Finds what was meant to be searched but has no `type`, and so is constant. For a config with no other error.
void checkUntypedRanges(const YamlNode& root, const Json& config, ConfigReport& report);

} // namespace thresher
