#pragma once

#include "common/config/check.h"

namespace thresher {

/// Conditions, start points and repeats. They are judged on the typed space, so all else must be in order.
void checkSpaceRules(const YamlNode& root, const Json& config, ConfigReport& report);

} // namespace thresher
