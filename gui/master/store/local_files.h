#pragma once

#include "common/wire/host_report.h"
#include "gui/api/workspace.h"
#include "gui/master/store/database.h"

namespace thresher {

/// Reads the workspace's key, its submitters' variables, and the local agent's checkpoints and outputs, and changes
/// nothing. Each damaged one is a finding.
/// This may take long, so it must not run inside a transaction.
std::vector<Finding> checkLocalFiles(const Workspace& workspace, Database& database);

} // namespace thresher
