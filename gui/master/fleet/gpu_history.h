#pragma once

#include "gui/api/servers.h"

namespace thresher {

/// Appends each GPU's reading, and drops those of its readings that are more than an hour old.
void extendGpuHistory(api::GpuHistory& history, const std::vector<GpuStatus>& gpus, Millis now);

} // namespace thresher
