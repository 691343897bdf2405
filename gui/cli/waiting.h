#pragma once

#include "gui/api/api.h"
#include "gui/api/workspace.h"

namespace thresher::cli {

/// Waits until the experiment has ended, with progress on standard error. If the master dies, it starts another.
api::ExperimentView waitForEnd(const Workspace& workspace, ExperimentId id);

} // namespace thresher::cli
