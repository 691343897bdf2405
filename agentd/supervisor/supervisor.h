#pragma once

#include "agentd/storage/run_folder.h"

namespace thresher {

/// Runs one run to its end, and journals it. It needs neither the agent nor the master for that.
void supervise(const RunFolder& folder);

} // namespace thresher
