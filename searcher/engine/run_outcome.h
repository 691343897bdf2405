#pragma once

#include "common/wire/records.h"
#include "searcher/space/candidate.h"

namespace thresher {

/// What the end of a run means for its trial.
enum class AfterRun : std::uint8_t {
    /// The trial is as the searcher has it, and runs again if it has work.
    CarryOn,
    /// The same, at the cost of one restart.
    Restart,
    Complete,
    Fail,
    Invalidate,
};

struct RunContext {
    Candidate::Standing standing = Candidate::Standing::Training;
    int restartsLeft = 0;
    /// Runs lost in a row before this one.
    int lostInARow = 0;
    /// An agent that was alone has started the next run already, and `standing` is that of a later time.
    bool hasSuccessor = false;
    bool wasKilled = false;
    /// The run has trained as long as it was told to, but the length has been raised since.
    bool isOutgrown = false;
};

AfterRun judgeExit(ExitRecord::Outcome outcome, const RunContext& context);

/// What the samplers learn from a trial that has ended between rungs. A failed one's score says nothing of its setting.
inline std::optional<double> outcomeOf(bool hasFailed, std::optional<double> score) {
    return hasFailed ? std::nullopt : score;
}

} // namespace thresher
