#pragma once

#include "agentd/away/lone_journals.h"
#include "agentd/away/lone_runs.h"

namespace thresher::away {

/// One experiment on an agent that is alone: the engine over its plan, and the parts that host it.
struct LoneSearch {
    LoneSearch(Plan& heldPlan, Machine& machine);
    LoneSearch(const LoneSearch&) = delete;
    LoneSearch& operator=(const LoneSearch&) = delete;
    ~LoneSearch() = default;

    Plan& plan;
    TrialEngine engine;
    LoneTrials trials;
    LoneNotices notices;
    LoneCheckpoints checkpoints;
    LoneJournals journals;
    LoneRuns runs;
    /// For one that waits for another: what that has left was looked for, which reads every manifest.
    bool hasAskedDisk = false;
};

} // namespace thresher::away
