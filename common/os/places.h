#pragma once

#include "common/os/files.h"

#include <map>

namespace thresher {

/// The folder of the running program. Its sibling programs are there too.
fs::path programFolder();

/// The Python package and the demo, found beside the programs.
fs::path sharedDataFolder();

/// The one that came with Thresher, else the one on that PATH or in the usual places of a home; empty if there is none.
fs::path findRclone(const std::map<std::string, std::string>& environment);

/// The uv that came with Thresher, as `bin/uv` with its libraries. A server's agent has none until it is sent one.
fs::path bundledUvFolder();

/// A private folder for the sockets of whoever owns `stateFolder`. It is under /tmp because a socket's path holds only
/// 107 bytes, homes may be on NFS, and XDG_RUNTIME_DIR goes at logout. It moves if another user has its name, and is
/// made again if it was removed, so whoever listens there asks again from time to time.
fs::path socketFolder(const fs::path& stateFolder);
/// Makes a folder again that `socketFolder` has once given. False if another user has taken its name since.
bool restoreSocketFolder(const fs::path& folder);

/// The file by which a workspace, or an agent's folder, knows whether it is a copy.
fs::path originOf(const fs::path& stateFolder);

/// Where an agent listens on its own host, and the lock that it holds while it runs.
std::string agentEndpoint(const fs::path& stateFolder);
fs::path agentLock(const fs::path& stateFolder);
/// The folder that holds a folder for each run, and the lock in that which its supervisor holds.
fs::path runsFolder(const fs::path& stateFolder);
fs::path runLock(const fs::path& runFolder);
/// Holds a file for each submission from this machine, with the variables of the command that made it.
fs::path environmentsFolder(const fs::path& stateFolder);

/// Whether the agent, or any supervisor of its runs, is alive.
bool hasAgentProcesses(const fs::path& stateFolder);

} // namespace thresher
