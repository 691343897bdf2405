#pragma once

#include "gui/api/workspace.h"

/// Stopping and restarting a workspace's own master, for the commands that change what lies under it.
namespace thresher::cli {

/// Stops the master, the local agent and its runs. False if nothing was running.
bool stopEverything(const Workspace& workspace, bool letsRunsSave = false);

/// Makes an accepted backup the workspace's database. A master that runs starts afresh from it.
void restoreFrom(const Workspace& workspace, const fs::path& parcel, bool isCurrent);

} // namespace thresher::cli
