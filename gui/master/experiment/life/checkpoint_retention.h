#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/checkpoint_cleaner.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Which of an experiment's checkpoints its trials need, which are the best, and the clean-up of the others.
class CheckpointRetention {
public:
    CheckpointRetention(CheckpointLedger& checkpoints, const TrialEngine& engine, const TrialLeases& leases,
                        const StoredExperiment& experiment, const LiveRuns& live, const TrialTable& trials)
        : m_checkpoints(checkpoints), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live),
          m_trials(trials) {}

    /// Applies the retention policy.
    void cleanUp(TrialId id) { cleanUp(std::vector{id}); }
    void cleanUp(const std::vector<TrialId>& ids);
    void cleanUpAll();
    /// For a checkpoint that has just been saved or uploaded.
    void cleanUpAfter(const Checkpoint& checkpoint);
    /// Deletes a checkpoint at its script's request, unless something else needs it.
    void onScriptDeletes(const Trial& trial, const DeleteCheckpointRecord& record);

    /// Of all trials, or of one.
    [[nodiscard]] CheckpointRanking rank(std::optional<TrialId> only) const;
    /// What the trial's next run starts from; null for nothing.
    [[nodiscard]] const Checkpoint* startingPoint(TrialId id) const;
    /// Whether a trial that has not ended would resume, or has started, from that checkpoint or with those outputs.
    [[nodiscard]] bool needs(const Checkpoint& checkpoint) const;
    /// The trial's best checkpoint, or without scores its last; null if it has none.
    [[nodiscard]] const Checkpoint* bestOf(TrialId id) const;
    /// What each run takes from the experiment before, as far as it is still stored.
    [[nodiscard]] std::vector<const Checkpoint*> inherited() const;
    [[nodiscard]] bool isInheritanceOn(const std::string& agent) const;
    /// The trial has not reported the objective that the user has chosen, so nothing ranks its checkpoints.
    [[nodiscard]] bool lacksChosenObjective(const Trial& trial) const;

private:
    [[nodiscard]] ResumeNeeds resumeNeedsOf(const Trial& trial) const;
    /// Whether all of the trial's checkpoints are needed, because its agent has gone on without the master.
    [[nodiscard]] bool isCatchingUp(TrialId id) const;

    void addTo(CheckpointInventory& inventory, const Trial& trial) const;
    void discardReplacedOutputs(TrialId id);
    /// What is safe in a bucket needs no copy on a server's disk.
    void dropSpareCopies(const Checkpoint& checkpoint);

    CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    const TrialTable& m_trials;
    CheckpointCleaner m_cleaner;
};

} // namespace thresher
