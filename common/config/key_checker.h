#pragma once

#include "common/config/check.h"

namespace thresher {

/// Checks each value against its Key, and gives the config with defaults filled in and null for each bad value.
Json checkAgainstKeys(const YamlNode& root, ConfigReport& report);

} // namespace thresher
