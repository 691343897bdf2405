#pragma once

#include "gui/api/workspace.h"

namespace thresher::gui {

/// Sees to it that a workspace has a master. The session is handed one, because only gui/window may run a master.
class MasterHost {
public:
    virtual ~MasterHost() = default;

    /// Called before each attempt to attach, and must not block. Throws why the master that it ran before has failed.
    virtual void ensureMaster(const Workspace& workspace) = 0;
};

} // namespace thresher::gui
