#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/runs/run_specs.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Asks the engine what the end of a run means for its trial, and carries that out.
class ExitVerdicts {
public:
    ExitVerdicts(CheckpointLedger& checkpoints, TrialEngine& engine, StoredExperiment& experiment, const LiveRuns& live,
                 const TrialTable& trials, CheckpointRetention& retention, TrialLifecycle& trialLife,
                 ExperimentLifecycle& life, const TrialScores& scores, HostDemands& demands, const RunSpecs& specs)
        : m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment), m_live(live), m_trials(trials),
          m_retention(retention), m_trialLife(trialLife), m_life(life), m_scores(scores), m_demands(demands),
          m_specs(specs) {}

    /// `run` has its exit, and is no longer live. `hadRivals` tells that its objective had rivals until now.
    void onRunEnded(Trial& trial, const Run& run, Millis lasted, bool hadRivals);

private:
    /// The script exited with status 0 although the searcher had not finished with it.
    void completeEarly(Trial& trial);
    void endWithoutObjective(Trial& trial);
    void actOnStreak(FailureStreak::Verdict verdict, const std::string& agent, const Message& cause);
    void warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit);
    void warnIfPatternMatchedNothing(const Trial& trial);

    CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    const TrialTable& m_trials;
    CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    ExperimentLifecycle& m_life;
    const TrialScores& m_scores;
    HostDemands& m_demands;
    const RunSpecs& m_specs;
};

} // namespace thresher
