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
    /// Takes up the stored plan, as far as it or its spare is sound.
    explicit PlanFile(PlanStorage& storage);

    /// From the master. If it cannot be stored, the older plan on disk is removed.
    void take(std::string_view update, bool isWhole);
    /// The runs that were started alone, if this whole plan shows that the master has given the agent up since.
    [[nodiscard]] std::vector<RunId> runsVoidedBy(std::string_view update) const;
    /// Stores what has been changed in `plans()`. False if it cannot.
    bool record(std::vector<Change> decided);
    /// Tries again after a write has failed. False while a restart would find a plan that no longer holds.
    bool mend();
    /// Has `mend` write the file anew, which still holds the configs of the experiments that have left the plan.
    void markToRewrite();

    /// What a run that is started alone takes along into its folder.
    [[nodiscard]] Bytes entryOf(ExperimentId experiment, const HeldTrial& trial) const;
    /// After updates were lost: takes in the entries of the runs that the plan no longer knows.
    void recoverRuns(const RunTable& runs);

    [[nodiscard]] const Setup& setup() const { return m_setup; }
    [[nodiscard]] PlanDamage damage() const { return m_damage; }
    /// Whether there is a plan by which the agent may act alone.
    [[nodiscard]] bool isUsable() const { return !m_plans.empty() && m_damage != PlanDamage::Lossy; }
    [[nodiscard]] std::map<ExperimentId, Plan>& plans() { return m_plans; }
    /// Of the trials that were touched, unless `everything` is set.
    [[nodiscard]] std::vector<Change> changes(bool everything) const;

private:
    void apply(Update update);
    /// All that is known, with each trial in a frame of its own, so that one that is damaged takes no others with it.
    [[nodiscard]] std::string wholeFrames() const;
    void recoverRun(const RunId& run, Update entry);
    bool store(std::string_view update);

    PlanStorage& m_storage;
    Setup m_setup;
    PlanDamage m_damage = PlanDamage::None;
    std::map<ExperimentId, Plan> m_plans;
    /// What may still be appended before the file is written anew. A file that may end in a torn frame has none.
    std::int64_t m_room = 0;
    bool m_isStored = true;
    bool m_isOutdatedOnDisk = false;
};

} // namespace thresher::away
