#pragma once

#include "agentd/away/lone_trials.h"
#include "agentd/away/plan_file.h"
#include "agentd/runs/machine.h"
#include "searcher/engine/checkpoint_cleaner.h"
#include "searcher/engine/trial_engine.h"

#include <set>

namespace thresher::away {

/// Keeps the list of the checkpoints that a lone agent's runs save, and applies the retention policy to them.
class LoneCheckpoints {
public:
    LoneCheckpoints(const Plan& plan, Machine& machine, const TrialEngine& engine, LoneTrials& trials)
        : m_plan(plan), m_machine(machine), m_engine(engine), m_trials(trials) {}

    /// `mayBeKnown`: a master may have read this part of the journal already.
    void onSaved(HeldTrial& trial, const HeldRun& run, const CheckpointRecord& record, bool mayBeKnown);
    void onStepCorrected(HeldTrial& trial, const HeldRun& run, const CheckpointStepRecord& record);
    /// It stays for the master to decide on, and takes the place of no sound one among the best.
    void onDamaged(HeldTrial& trial, const std::string& uuid);
    /// Chooses what to delete. The best and newest of a part are among those of the whole, so this keeps all that the
    /// master would.
    void cleanUp(const HeldTrial& trial);
    /// Call once the choice is on disk, or the master would never learn of it.
    void deleteChosen();
    /// Its best checkpoint, or without scores its last; empty if it has none.
    [[nodiscard]] std::string bestOf(const HeldTrial& trial) const;

private:
    void addTo(CheckpointInventory& inventory, const HeldTrial& trial) const;
    void tellBucket(wire::BucketOrder::Kind kind, const std::string& uuid);

    const Plan& m_plan;
    Machine& m_machine;
    const TrialEngine& m_engine;
    LoneTrials& m_trials;
    CheckpointCleaner m_cleaner;
    /// The runs of which the agent has read a checkpoint, and so all validations that come before the next.
    std::set<RunId> m_runsWithCheckpoint;
    std::vector<SavedCheckpoint> m_toDelete;
};

} // namespace thresher::away
