#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// What differs for a test: its one trial trains for one unit, saves, and is resumed for another unit.
class TestRunRules {
public:
    TestRunRules(const CheckpointLedger& checkpoints, const TrialEngine& engine, StoredExperiment& experiment,
                 TrialLifecycle& trialLife, ExperimentLifecycle& life, const TrialScores& scores)
        : m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment), m_trialLife(trialLife), m_life(life),
          m_scores(scores) {}

    /// Each run is asked to leave at its first report of the objective.
    void steer(const LiveRun& live, Directive& directive) const;
    void onRunEnded(Trial& trial, const Run& run);

private:
    const CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    TrialLifecycle& m_trialLife;
    ExperimentLifecycle& m_life;
    const TrialScores& m_scores;
};

} // namespace thresher
