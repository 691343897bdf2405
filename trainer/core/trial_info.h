#pragma once

#include "thresher/core.h"

namespace thresher::core {

/// From the file that THRESHER_INFO names. Nothing outside Thresher.
std::optional<TrialInfo> readTrialInfo();

} // namespace thresher::core
