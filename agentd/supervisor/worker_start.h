#pragma once

#include "agentd/storage/run_folder.h"
#include "agentd/supervisor/meeting.h"
#include "agentd/supervisor/process_tree.h"

namespace thresher {

/// Copies the code, and makes its links.
void makeWorkingCopy(const RunFolder& folder, const Launch& launch);

/// Writes what `get_cluster_info` gives, and starts the command.
ProcessTree startWorker(const RunFolder& folder, const Launch& launch, const Rendezvous& rendezvous,
                        const std::string& secret);

} // namespace thresher
