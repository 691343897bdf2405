#pragma once

#include "common/wire/records.h"
#include "searcher/candidate.h"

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
};

AfterRun judgeExit(ExitRecord::Outcome outcome, const RunContext& context);

} // namespace thresher
