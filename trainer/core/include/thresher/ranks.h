#pragma once

namespace thresher::core {

/// One of the processes that train a trial together.
struct Rank {
    /// Over all hosts.
    int index = 0;
    int count = 1;
    /// On this host, which is also the index of its GPU.
    int localIndex = 0;

    /// The rank that reports, saves and asks the searcher.
    [[nodiscard]] bool isChief() const { return index == 0; }
};

/// Call it first in `main`. In a trial with several slots it starts the program again for each slot of this host, and
/// returns only in those copies. The first process marks their output with `[rank=N] `, ends them all if one fails,
/// and exits with their status. With one slot, or outside Thresher, it does nothing.
void launchRanks();

/// Rank 0 of 1, unless `launchRanks` started this process.
Rank thisRank();

} // namespace thresher::core
