#pragma once

#include "common/process.h"
#include "gui/master/workspace.h"

namespace thresher {

struct ServeOptions {
    std::optional<int> cpuSlots;
    /// Leave after ten idle minutes, and give way to a master that is started on purpose.
    bool isBackground = false;
};

/// How a master ended.
struct ServeOutcome {
    /// Whether it left searches that need a master to go on.
    bool leftWork = false;
};

/// Is the workspace's master, on this thread, until `stop` wakes or a client shuts it down. The caller holds the lock.
/// Stopping leaves the agents and their runs going; only a shutdown ends the local ones.
ServeOutcome serve(const Workspace& workspace, const ServeOptions& options, const Waker& stop);

} // namespace thresher
