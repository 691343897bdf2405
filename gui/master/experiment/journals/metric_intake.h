#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/steering/direction_check.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Stores a run's metrics, and passes its validations and results to the engine.
class MetricIntake {
public:
    MetricIntake(Surroundings& surroundings, CheckpointLedger& checkpoints, TrialEngine& engine,
                 StoredExperiment& experiment, TrialLifecycle& trialLife, TrialScores& scores,
                 TrialSummaries& summaries, DirectionCheck& direction)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_trialLife(trialLife), m_scores(scores), m_summaries(summaries), m_direction(direction) {}

    void onMetrics(Trial& trial, LiveRun& live, const MetricsRecord& record);
    void onAxes(Trial& trial, const AxesRecord& record);
    void onResult(Trial& trial, LiveRun& live, const ResultRecord& record);
    void onNoisyObjective(const Run& run);

private:
    /// A run counts its seconds from 0, and a trial's curve goes on through all of its runs.
    void onUsage(Trial& trial, LiveRun& live, MetricsRecord record);
    /// For a run that began before the user chose the objective, and reports that quantity under its old name.
    void onMetricsUnderOldName(Trial& trial, LiveRun& live, const MetricsRecord& record);
    void append(Trial& trial, LiveRun& live, const MetricsRecord& record);
    void onValidations(Trial& trial, LiveRun& live, const MetricsRecord& record);
    void judge(const Trial& trial, std::int64_t length, double value, std::int64_t step);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    TrialLifecycle& m_trialLife;
    TrialScores& m_scores;
    TrialSummaries& m_summaries;
    DirectionCheck& m_direction;
};

} // namespace thresher
