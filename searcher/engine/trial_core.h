#pragma once

#include "common/wire/records.h"
#include "searcher/engine/scoring.h"

/// What the engine reads and writes of a trial and of a run. The master's records and those of an agent's plan both
/// derive from these, and list the fields for storage themselves.
namespace thresher {

struct TrialCore {
    TrialId id{};
    Candidate candidate;
    int attempts = 0;
    int restarts = 0;
    int lostInARow = 0;
    ScoreTrack track;
    /// Of the values that it gave the searcher directly, the one that is its score if it reports no validation.
    std::optional<double> result;
    /// Of the trial's last run. The objective has rivals only until that run ends.
    ObjectiveRecord objective;
};

struct RunCore {
    RunId id;
    /// On the chief's host, with the UUID of each slot's GPU.
    std::vector<int> slots;
    std::vector<std::string> gpus;
    Millis started = 0;
    /// The checkpoint that the run started from; empty for none.
    std::string checkpoint;
    /// That checkpoint's step, unless it is a warm start from another trial.
    std::optional<std::int64_t> resumeStep;
    /// Of the config and the code.
    int revision = 1;
};

/// What the user has yet to settle about a search.
struct Doubts {
    bool hasQuestion = false;
    bool isDirectionInDoubt = false;
};

} // namespace thresher
