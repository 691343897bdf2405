#pragma once

#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/plan_backlog.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Derives each trial's state from the facts: its candidate, its live run and the experiment's state. So states come
/// out the same after a restart.
class TrialLifecycle {
public:
    TrialLifecycle(TrialEngine& engine, const StoredExperiment& experiment, const LiveRuns& live, PlanBacklog& backlog,
                   TrialTable& trials, CheckpointRetention& retention)
        : m_engine(engine), m_experiment(experiment), m_live(live), m_backlog(backlog), m_trials(trials),
          m_retention(retention) {}

    /// Makes or updates the trials whose candidates the searcher has changed.
    void apply(const Searcher::Changes& changes);
    /// Call after any change to a trial or to its live run.
    void refresh(Trial& trial);
    void refreshAll();
    /// Call after a change of the experiment's state.
    void refreshStates();
    /// Ranks the trial anew, and leaves its state and its checkpoints alone.
    void rerank(Trial& trial);

    /// For an end that is not the searcher's decision.
    void end(Trial& trial, TrialState state, Message reason);
    /// Call once the experiment is stopping.
    void endOpenTrials();

private:
    [[nodiscard]] TrialState stateOf(const Trial& trial) const;

    TrialEngine& m_engine;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    PlanBacklog& m_backlog;
    TrialTable& m_trials;
    CheckpointRetention& m_retention;
};

std::optional<double> outcomeOf(const Trial& trial);

} // namespace thresher
