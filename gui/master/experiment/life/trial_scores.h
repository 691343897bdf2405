#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_summaries.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Scores trials from their stored curves, which is needed when validations are superseded or the objective changes.
class TrialScores {
public:
    TrialScores(Surroundings& surroundings, CheckpointLedger& checkpoints, const TrialEngine& engine,
                StoredExperiment& experiment, LiveRuns& live, TrialTable& trials, TrialLifecycle& trialLife,
                TrialSummaries& summaries)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_live(live), m_trials(trials), m_trialLife(trialLife), m_summaries(summaries) {}

    /// Keeps the trial's best and last validation. The engine has added `score` to the trial's track already.
    void note(Trial& trial, Score score) const;
    void rescore(Trial& trial) const;
    /// After a change of the direction or of `searcher.score`.
    void rescoreAll();
    /// The trial and its checkpoints, by the objective that the user has just chosen.
    void rescoreForNewObjective(Trial& trial);
    /// Nothing of the trial's runs so far counts any more. Its candidate is left to the caller.
    void voidRuns(Trial& trial);
    /// After a change of the objective, or of what its steps count.
    void setAxis(Trial& trial, StepAxis axis);

    /// The run has not validated, and the validations that led to its checkpoint were lost in a restore.
    [[nodiscard]] bool hasSkippedLostScores(const Trial& trial, const Run& run) const;
    [[nodiscard]] Points objectiveCurve(TrialId id) const;
    /// The objective at that step of the run's true curve.
    [[nodiscard]] std::optional<double> scoreAt(const Run& run, std::int64_t step) const;
    /// A message with that code, which says what the trial has reported instead of the metric `name`.
    [[nodiscard]] Message missingMetric(std::string code, const std::string& name, TrialId id) const;

private:
    [[nodiscard]] SeriesName objective() const { return {validationGroup, m_engine.config().searcher.metric}; }
    /// Gives the curve that the trial has reported under the old metric the chosen name, if it is that quantity.
    void adoptChosenName(Trial& trial);

    Surroundings& m_surroundings;
    CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    LiveRuns& m_live;
    TrialTable& m_trials;
    TrialLifecycle& m_trialLife;
    TrialSummaries& m_summaries;
};

} // namespace thresher
