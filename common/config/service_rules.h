#pragma once

#include "common/config/check.h"

namespace thresher {

/// The rules for a config's storage, container and webhook.
void checkServiceRules(const YamlNode& root, const Json& config, ConfigReport& report);

} // namespace thresher
