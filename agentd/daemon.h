#pragma once

#include "common/files.h"
#include "common/json.h"

#include <set>

namespace thresher {

struct DaemonOptions {
    fs::path state;
    std::optional<int> cpuSlots;
    /// A TCP address to listen on, as well as the private Unix socket.
    std::string listen;
    /// The public keys of the masters that may connect over TCP.
    std::set<std::string> allowedKeys;
    /// Exit after ten minutes with no master and no live run.
    bool leaveWhenIdle = false;
    /// From its config file, as `serverKeys` describes them.
    Json settings;
};

/// Runs the agent until it is told to stop. On SIGTERM it leaves its runs going, for the next agent to adopt.
void runDaemon(const DaemonOptions& options);

/// In hexadecimal. The key pair is made on first use.
std::string agentPublicKey(const fs::path& state);

} // namespace thresher
