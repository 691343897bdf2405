#pragma once

#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "searcher/engine/direction_watch.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Where the metric's direction is only a guess, asks the user if the first curves go the other way.
class DirectionCheck {
public:
    DirectionCheck(const TrialEngine& engine, DirectionWatch& directionWatch, StoredExperiment& experiment,
                   ExperimentLifecycle& life)
        : m_engine(engine), m_directionWatch(directionWatch), m_experiment(experiment), m_life(life) {}

    void onValue(TrialId id, double value);
    /// The user has named the direction, or has let the search go on with the guess.
    void onConfirmed(bool wasSmallerBetter);
    /// The objective has changed, so its curves so far say nothing.
    void reset();

private:
    const TrialEngine& m_engine;
    DirectionWatch& m_directionWatch;
    StoredExperiment& m_experiment;
    ExperimentLifecycle& m_life;
};

} // namespace thresher
