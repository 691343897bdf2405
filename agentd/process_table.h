#pragma once

#include <string>

namespace thresher {

/// Signals every descendant of this process. As a subreaper it keeps even those whose parents have died.
void signalDescendants(int signal);

/// Sends SIGKILL to every process whose environment holds `assignment`, and gives how many there were.
int killMarked(const std::string& assignment);

} // namespace thresher
