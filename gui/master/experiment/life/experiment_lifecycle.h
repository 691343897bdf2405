#pragma once

#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/life/search_progress.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/plan_backlog.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/direction_watch.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Moves an experiment between its states, decides how it has ended, and tells the webhook.
class ExperimentLifecycle {
public:
    ExperimentLifecycle(Surroundings& surroundings, const TrialEngine& engine, const TrialLeases& leases,
                        const DirectionWatch& directionWatch, StoredExperiment& experiment, const LiveRuns& live,
                        PlanBacklog& backlog, const TrialTable& trials, TrialLifecycle& trialLife,
                        const SearchLimits& limits, SearchProgress& progress)
        : m_surroundings(surroundings), m_engine(engine), m_leases(leases), m_directionWatch(directionWatch),
          m_experiment(experiment), m_live(live), m_backlog(backlog), m_trials(trials), m_trialLife(trialLife),
          m_limits(limits), m_progress(progress) {}

    void setState(ExperimentState state);
    /// Pauses the experiment and tells the webhook, since only the user can make it go on.
    void pauseItself(Message reason);
    /// Ends the open trials. The experiment reaches `ending` once their runs have ended.
    void stop(ExperimentState ending, Message reason);
    /// Stops the experiment if a budget is spent or the target is met.
    void stopAtLimit();
    /// Call after anything that may have ended the last trial, run or lease.
    void finishIfDone();

    void notify(Notice::Event event, Message text);

private:
    [[nodiscard]] bool isDone() const;
    /// For a search that has run out of trials by itself.
    void chooseEnding();

    Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    const DirectionWatch& m_directionWatch;
    StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    PlanBacklog& m_backlog;
    const TrialTable& m_trials;
    TrialLifecycle& m_trialLife;
    const SearchLimits& m_limits;
    SearchProgress& m_progress;
    NoticeFilter m_notices;
};

/// Says that the metric seems to get better in the other direction.
Message directionDoubt(ExperimentId id, const SearcherConfig& searcher);

} // namespace thresher
