#pragma once

#include "common/os/files.h"

namespace thresher {

/// What ssh runs. It makes sure that this very program is the folder's agent, replacing any other while the runs go on,
/// and then joins standard input and output to the agent's socket.
void runBridge(const fs::path& state);

} // namespace thresher
