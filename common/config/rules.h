#pragma once

#include "common/config/check.h"

namespace thresher {

/// Reports a searcher of Determined's that Thresher does not run. Errors about its own keys would only be noise.
bool refuseForeignSearcher(const YamlNode& root, ConfigReport& report);

/// The checks that span several keys. In `config`, a value that was bad on its own is null.
void checkRules(const YamlNode& root, const Json& config, ConfigReport& report);

} // namespace thresher
