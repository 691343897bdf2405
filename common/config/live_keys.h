#pragma once

#include "common/json.h"

#include <vector>

namespace thresher {

/// The checked config with each `key=value` applied. Only weight, priority, max_slots and the `save_*` keys can change;
/// they may be named with or without their group, and an empty value gives the default.
Json changeLiveKeys(Json config, const std::vector<std::string>& assignments);

} // namespace thresher
