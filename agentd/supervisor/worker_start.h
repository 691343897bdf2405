#pragma once

#include "agentd/run_folder.h"
#include "agentd/supervisor/meeting.h"
#include "agentd/supervisor/process_tree.h"

namespace thresher {

/// Makes the working copy with its links, writes what `get_cluster_info` gives, and starts the command.
ProcessTree startWorker(const RunFolder& folder, const Launch& launch, const Rendezvous& rendezvous,
                        const std::string& secret);

} // namespace thresher
