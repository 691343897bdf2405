#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace thresher {

/// Signals every descendant of this process. As a subreaper it keeps even those whose parents have died.
void signalDescendants(int signal);

struct ProcessUsage {
    double cpuSeconds = 0;
    /// In memory. A page that several processes share is divided among them.
    std::int64_t bytes = 0;
};
/// Of `root` and its descendants. With 0, it is of this process's descendants and, if `assignment` is given, of those
/// that have it in their environment.
ProcessUsage usageOfProcesses(int root, const std::string& assignment);

/// Gives this process, and all that it starts, a mark that no change of environment, title, session or group removes.
void markThisProcess(const std::string& assignment);
/// Whether that process has the mark, or `assignment` in its environment.
bool isMarked(int pid, const std::string& assignment);

struct ProcessOwner {
    std::string user;
    std::string program;
};
/// Both are empty for a process that cannot be seen from here.
ProcessOwner ownerOfProcess(int pid);
using CommandLine = std::vector<std::string>;
/// The command of that process, then that of its parent, and so on.
std::vector<CommandLine> lineageOf(int pid);
/// The name of the file's owner, or its number; empty if it has gone.
std::string ownerOfFile(const std::string& path);

/// Sends SIGKILL to every process that `isMarked`, and gives how many of them had not ended yet.
int killMarked(const std::string& assignment);

} // namespace thresher
