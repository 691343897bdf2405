#pragma once

#include "agentd/storage/run_folder.h"
#include "common/wire/records.h"

#include <stop_token>

namespace thresher {

/// Stores what a run has left, removes its scratch folder, and gives the records that tell of it. No process of the run
/// may be left. It reads every file, so it belongs on a thread. After an error or a crash it is simply called again.
std::vector<Record> keepOutputs(const RunFolder& folder, const RunId& run, const fs::path& checkpoints,
                                const std::stop_token& stop);

} // namespace thresher
