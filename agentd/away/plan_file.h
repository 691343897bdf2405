#pragma once

#include "agentd/runs/machine.h"

namespace thresher::away {

/// An agent's part of one experiment.
struct Plan {
    Terms terms;
    Allowance allowance;
    std::map<TrialNumber, Candidate> candidates;
    std::map<TrialNumber, Lot> lots;
    std::map<TrialNumber, HeldTrial> trials;
};

/// The away plan, in memory and on disk. The master's updates and the agent's own decisions go into one file.
class PlanFile {
public:
    /// Takes up the stored plan, as far as it is whole.
    explicit PlanFile(PlanStorage& storage);

    /// From the master. If it cannot be stored, the older plan on disk is removed.
    void take(std::string_view update, bool isWhole);
    /// Stores what has been changed in `plans()`. False if it cannot.
    bool record(const Update& decided);
    /// Tries again after a write has failed. False while a restart would find a plan that no longer holds.
    bool mend();

    [[nodiscard]] const Setup& setup() const { return m_setup; }
    [[nodiscard]] std::map<ExperimentId, Plan>& plans() { return m_plans; }
    /// Of the trials that were touched, unless `everything` is set.
    [[nodiscard]] std::vector<Change> changes(bool everything) const;

private:
    void apply(Update update);
    bool store(std::string_view update);

    PlanStorage& m_storage;
    Setup m_setup;
    std::map<ExperimentId, Plan> m_plans;
    /// What may still be appended before the file is written anew. A file that may end in a torn frame has none.
    std::int64_t m_room = 0;
    bool m_isStored = true;
    bool m_isOutdatedOnDisk = false;
};

} // namespace thresher::away
