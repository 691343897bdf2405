#pragma once

#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/trial_lifecycle.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/experiment/steering/course_changes.h"
#include "gui/master/experiment/steering/direction_check.h"
#include "searcher/engine/questions.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Holds a search up while a run's question is open, and applies the user's answer.
class OpenQuestion {
public:
    OpenQuestion(TrialEngine& engine, const TrialLeases& leases, StoredExperiment& experiment, TrialTable& trials,
                 CheckpointRetention& retention, TrialLifecycle& trialLife, ExperimentLifecycle& life,
                 TrialScores& scores, CourseChanges& course, DirectionCheck& direction)
        : m_engine(engine), m_leases(leases), m_experiment(experiment), m_trials(trials), m_retention(retention),
          m_trialLife(trialLife), m_life(life), m_scores(scores), m_course(course), m_direction(direction) {}

    void onAsked(const Trial& trial, const RunQuestion& asked);
    void answer(const ConfigAnswer& answer);

    void refuseWhileOpen() const;
    void refuseUnlessAnswerable() const;

private:
    void writeIntoConfig(const ConfigAnswer& answer);
    void startOver(Trial& trial);

    TrialEngine& m_engine;
    const TrialLeases& m_leases;
    StoredExperiment& m_experiment;
    TrialTable& m_trials;
    CheckpointRetention& m_retention;
    TrialLifecycle& m_trialLife;
    ExperimentLifecycle& m_life;
    TrialScores& m_scores;
    CourseChanges& m_course;
    DirectionCheck& m_direction;
};

} // namespace thresher
