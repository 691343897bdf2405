#pragma once

#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// How far a search has come, and how long the rest will take at its pace so far.
class SearchProgress {
public:
    SearchProgress(const Surroundings& surroundings, const TrialEngine& engine, const StoredExperiment& experiment,
                   const LiveRuns& live, const TrialTable& trials)
        : m_surroundings(surroundings), m_engine(engine), m_experiment(experiment), m_live(live), m_trials(trials) {}

    void onRunStarts();
    /// After a pause or a change of course, the pace so far says nothing.
    void forgetPace() { m_origin.reset(); }

    /// From 0 to 1.
    [[nodiscard]] double fraction() const;
    [[nodiscard]] std::optional<double> secondsLeft(double fraction) const;

private:
    struct Mark {
        Millis time = 0;
        double fraction = 0;
    };

    const Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    const TrialTable& m_trials;
    /// At the first start of a run since the search became active.
    std::optional<Mark> m_origin;
};

} // namespace thresher
