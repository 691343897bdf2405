#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/experiment_lifecycle.h"
#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/life/trial_scores.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/experiment/steering/course_changes.h"
#include "gui/master/experiment/steering/direction_check.h"
#include "gui/master/experiment/steering/open_question.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// What users ask of a whole experiment. Each command refuses what the experiment's state does not allow.
class ExperimentCommands {
public:
    ExperimentCommands(Surroundings& surroundings, const CheckpointLedger& checkpoints, TrialEngine& engine,
                       StoredExperiment& experiment, const TrialTable& trials, CheckpointRetention& retention,
                       const SearchLimits& limits, ExperimentLifecycle& life, TrialScores& scores,
                       CourseChanges& course, DirectionCheck& direction, OpenQuestion& question)
        : m_surroundings(surroundings), m_checkpoints(checkpoints), m_engine(engine), m_experiment(experiment),
          m_trials(trials), m_retention(retention), m_limits(limits), m_life(life), m_scores(scores), m_course(course),
          m_direction(direction), m_question(question) {}

    /// All actions but those of the trash.
    void apply(api::Action action);
    /// Refuses keys that cannot change, and wrong values. Gives the reason if the search does not go on with them.
    Message reconfigure(std::vector<std::string> assignments);
    void continueSearch(const api::Continue& request);
    void annotate(const api::Annotate& request);
    void setTrashed(std::optional<Millis> since);
    /// So that the trials do not start from nothing unless the user resumes the experiment.
    void pauseIfWarmStartIsLost();

private:
    void pause();
    void resume();
    Message changeKeys(const std::vector<std::string>& assignments);
    Message changeRevision(Experiment next);
    /// After those assignments: ranks anew if they ask for that, and applies the retention policy.
    void rankAfterChange(const SearcherConfig& before, const std::vector<std::string>& assignments);
    /// Whether the trial has ended short of what `next` asks.
    [[nodiscard]] bool isUnfinished(const Trial& trial, const Experiment& next) const;

    Surroundings& m_surroundings;
    const CheckpointLedger& m_checkpoints;
    TrialEngine& m_engine;
    StoredExperiment& m_experiment;
    const TrialTable& m_trials;
    CheckpointRetention& m_retention;
    const SearchLimits& m_limits;
    ExperimentLifecycle& m_life;
    TrialScores& m_scores;
    CourseChanges& m_course;
    DirectionCheck& m_direction;
    OpenQuestion& m_question;
};

} // namespace thresher
