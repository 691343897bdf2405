#pragma once

#include "common/base/message.h"
#include "common/os/files.h"

namespace thresher {

/// With less than this, a disk counts as full.
inline constexpr std::int64_t leastFreeBytes = std::int64_t{16} << 20U;

/// Why the folder takes no more; empty if it does. It tries a write, since a quota does not show in the free space.
Message diskProblem(const fs::path& folder);

} // namespace thresher
