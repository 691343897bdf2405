#pragma once

#include "searcher/engine/retention.h"
#include "searcher/engine/trial_core.h"

#include <functional>

namespace thresher {

/// The checkpoints that one trial cannot do without, whatever the retention policy says.
struct ResumeNeeds {
    /// By its live run; empty without one.
    std::string_view startedFrom;
    /// Empty if the trial will never run again.
    std::string_view resumePoint;

    [[nodiscard]] bool includes(std::string_view uuid) const { return uuid == startedFrom || uuid == resumePoint; }
};

/// The checkpoints of some trials, gathered for ranking or for clean-up.
class CheckpointInventory {
public:
    using Gather = std::function<void(CheckpointInventory&)>;

    /// What clean-up has to look at after an event: the trials that it concerned, or all if the policy compares
    /// trials. While a question is open, nothing is certain to be expendable, and the inventory is empty.
    static CheckpointInventory forCleanUp(const ExperimentConfig& config, const Doubts& doubts,
                                          const Gather& concernedTrials, const Gather& allTrials);

    struct Holder {
        const TrialCore& trial;
        TrialRank rank;
        /// The trial may yet train further.
        bool isOpen = false;
        bool isRunning = false;
        std::optional<std::int64_t> bestStep;
        ResumeNeeds needs;
    };
    /// `checkpoints` go from oldest to newest.
    void add(const Holder& holder, std::vector<StoredCheckpoint> checkpoints);

    [[nodiscard]] const std::vector<StoredCheckpoint>& checkpoints() const { return m_checkpoints; }
    [[nodiscard]] CheckpointRanking ranking(const SearcherConfig& searcher) const;
    /// The UUIDs of the checkpoints to remove.
    [[nodiscard]] std::vector<std::string> expendable(const ExperimentConfig& config, const Doubts& doubts) const;

private:
    std::vector<StoredCheckpoint> m_checkpoints;
    CheckpointOwners m_owners;
};

} // namespace thresher
