#pragma once

#include "common/os/files.h"

namespace thresher {

/// Tells the agent that works in `stateFolder` to exit, unless it runs `program`. Its runs go on, for the next agent to
/// adopt. False if there is no such agent.
bool stopAgentOfOtherBuild(const fs::path& stateFolder, const fs::path& program);

} // namespace thresher
