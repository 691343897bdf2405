#pragma once

#include <map>
#include <string>
#include <vector>

namespace thresher::core {

struct RankStart {
    int rank = 0;
    /// Added to this process's environment.
    std::map<std::string, std::string> variables;
};

/// Runs this program once for each, until all have ended, and gives the exit status. If one fails it ends the others,
/// and the last line on stderr says what happened to the one that failed first.
int runRanks(const std::vector<RankStart>& ranks);

} // namespace thresher::core
