#pragma once

#include "common/config/check.h"

namespace thresher {

/// The checks that span several keys. In `config`, a value that was bad on its own is null.
void checkRules(const YamlNode& root, const Json& config, ConfigReport& report);

} // namespace thresher
