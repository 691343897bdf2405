#pragma once

#include "common/config/check.h"
#include "common/config/keys.h"

namespace thresher {

/// Checks each value against its Key, and gives the config with defaults filled in and null for each bad value.
Json checkAgainstKeys(const YamlNode& root, ConfigReport& report, const Key& keys = experimentKeys());

} // namespace thresher
