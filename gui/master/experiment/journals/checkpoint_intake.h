#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/away_plan.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Enters the checkpoints and outputs that runs have saved into the ledger.
class CheckpointIntake {
public:
    CheckpointIntake(CheckpointLedger& checkpoints, const TrialEngine& engine, const StoredExperiment& experiment,
                     TrialTable& trials, CheckpointRetention& retention, TrialLifecycle& trialLife,
                     const TrialScores& scores, HostDemands& demands)
        : m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment), m_trials(trials),
          m_retention(retention), m_trialLife(trialLife), m_scores(scores), m_demands(demands) {}

    void onSaved(Trial& trial, const Run& run, const CheckpointRecord& record);
    /// What a void run has saved is kept, and counts for nothing.
    void onSavedByVoidRun(const Run& run, const CheckpointRecord& record);
    void onStepCorrected(const Run& run, const CheckpointStepRecord& record);
    /// False if those files count for nothing any more.
    bool onDamaged(const Run& run, const DamagedCheckpointRecord& record);
    void onOutputs(const RunId& run, const std::string& agent, const OutputsRecord& record);
    /// For what a restored workspace finds on an agent. It must be of one of this experiment's trials.
    void recover(const std::string& agent, const away::FoundCheckpoint& found);

private:
    [[nodiscard]] Checkpoint checkpointOf(const CheckpointRecord& record, const RunId& run,
                                          const std::string& agent) const;

    CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    const StoredExperiment& m_experiment;
    TrialTable& m_trials;
    CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    const TrialScores& m_scores;
    HostDemands& m_demands;
};

} // namespace thresher
