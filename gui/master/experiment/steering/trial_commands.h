#pragma once

#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/experiment/steering/course_changes.h"
#include "gui/master/experiment/steering/open_question.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// What users ask of single trials.
class TrialCommands {
public:
    TrialCommands(const TrialEngine& engine, const TrialLeases& leases, const StoredExperiment& experiment,
                  const LiveRuns& live, TrialTable& trials, TrialLifecycle& trialLife, const SearchLimits& limits,
                  ExperimentLifecycle& life, CourseChanges& course, const OpenQuestion& question)
        : m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live), m_trials(trials),
          m_trialLife(trialLife), m_limits(limits), m_life(life), m_course(course), m_question(question) {}

    /// A new setting with the `given` values, and those of `like` for the rest. Gives its first trial.
    TrialId add(const Json& given, const Json& like);
    /// Asks the trial to save and end.
    void stop(TrialId id);
    void kill(TrialId id);
    /// Trains the trial's setting to full length, whatever the rungs say.
    void revive(TrialId id);
    void setMarks(TrialId id, TrialMarks marks) {
        m_trials.at(id).marks = std::move(marks);
        m_trials.markChanged(id);
    }

private:
    /// For work that is asked for by hand. A search that has ended early draws nothing besides.
    [[nodiscard]] CourseChanges::Draft draftForWork(const CourseChanges::TrialFilter& resumes) const;

    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    TrialTable& m_trials;
    TrialLifecycle& m_trialLife;
    const SearchLimits& m_limits;
    ExperimentLifecycle& m_life;
    CourseChanges& m_course;
    const OpenQuestion& m_question;
};

} // namespace thresher
