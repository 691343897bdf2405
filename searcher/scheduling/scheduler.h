#pragma once

#include "searcher/scheduling/placement.h"

namespace thresher {

/// A live run.
struct Tenant {
    TrialId trial{};
    Allocation allocation;
    /// Whether it can be asked to save and exit. One that cannot is never preempted.
    bool canSave = false;
    /// The run has been asked to save and exit already.
    bool isLeaving = false;
    Millis started = 0;
};

/// An experiment, as the scheduler sees it.
struct Job {
    ExperimentId id{};
    int slotsPerTrial = 1;
    /// Lower is more urgent.
    int priority = 0;
    double weight = 1;
    std::optional<int> maxSlots;
    /// 0 for no limit.
    std::int64_t maxRuns = 0;
    /// Orders the moments at which the jobs arrived or last started a run.
    std::int64_t lastTurn = 0;
    std::vector<Tenant> running;
    /// In the order in which they should start.
    std::vector<std::pair<TrialId, Demand>> waiting;
    /// Further runs that silent agents may have started, which count towards its limits.
    std::int64_t unseenRuns = 0;
};

struct Decisions {
    std::vector<std::pair<TrialId, Allocation>> starts;
    /// The runs that should save and exit, and why. One that is no longer named may go on.
    std::map<TrialId, Message> evictions;
    /// Why each of the other trials waits.
    std::map<TrialId, Message> waits;
};

/// Slots go to the most urgent job, and among equals to the one that holds the fewest for its weight. A job takes
/// slots from less urgent ones, and from equals until their shares are as even as whole trials allow. A trial of
/// several slots that must wait keeps hosts from the jobs behind it, so that it cannot starve.
std::map<ExperimentId, Decisions> schedule(std::vector<Host> hosts, std::vector<Job> jobs);

} // namespace thresher
