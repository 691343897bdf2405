#pragma once

#include "gui/master/experiment/steering/course_changes.h"

namespace thresher {

/// For a search of an Optuna objective, whose trials say which hyperparameters there are.
class FoundSpace {
public:
    FoundSpace(TrialEngine& engine, StoredExperiment& experiment, TrialLifecycle& trialLife, CourseChanges& course)
        : m_engine(engine), m_experiment(experiment), m_trialLife(trialLife), m_course(course) {}

    /// Adds what is new to the space, and gives the trial the values that it has really used.
    void onSuggested(const Trial& trial, const SuggestionsRecord& record);

private:
    void grow(const Json& suggested);

    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    TrialLifecycle& m_trialLife;
    CourseChanges& m_course;
};

} // namespace thresher
