#include "gui/master/experiment/steering/experiment_commands.h"

#include "common/config/live_keys.h"
#include "gui/master/experiment/state/causes.h"
#include "gui/master/store/store.h"

namespace thresher {

void ExperimentCommands::apply(api::Action action) {
    using enum api::Action;
    const bool isOver = hasEnded(m_experiment->state);
    const Json args{{"id", m_experiment->id}, {"state", m_experiment->state}};
    if (action == Archive && !isOver) {
        refuse("experiment.not_ended", args);
    }
    if ((action == Pause || action == Resume) && !m_experiment.isSearching()) {
        refuse("experiment.ended", args);
    }
    if (action == Archive || action == Unarchive) {
        m_experiment.edit().isArchived = action == Archive;
    } else if (action == Pause) {
        pause();
    } else if (action == Resume) {
        resume();
    } else if (!isOver) {
        m_experiment.edit().isKilled = m_experiment->isKilled || action == Kill;
        m_life.stop(ExperimentState::Canceled, {});
    }
}

void ExperimentCommands::pause() {
    if (pauseCauseOf(*m_experiment) == PauseCause::Question) {
        // The scripts that were left to finish are now paused too.
        m_experiment.edit().reason = {};
    }
    m_life.setState(ExperimentState::Paused);
    m_life.finishIfDone();
}

void ExperimentCommands::resume() {
    m_question.refuseWhileOpen();
    m_experiment.edit().reason = {};
    m_experiment.edit().barredHosts.clear();
    m_engine.forgetFailures();
    if (m_experiment->direction == Direction::Questioned) {
        m_direction.onConfirmed(m_engine.config().searcher.smallerIsBetter);
    }
    m_life.setState(ExperimentState::Active);
    m_life.finishIfDone();
}

Message ExperimentCommands::reconfigure(std::vector<std::string> assignments) {
    const auto answer = m_experiment->question ? takeAnswer(*m_experiment->question, assignments) : std::nullopt;
    if (answer) {
        m_question.refuseUnlessAnswerable();
    }
    Message obstacle = changeKeys(assignments);
    if (answer) {
        m_question.answer(*answer);
    }
    return obstacle;
}

Message ExperimentCommands::changeKeys(const std::vector<std::string>& assignments) {
    const SearcherConfig before = m_engine.config().searcher;
    Experiment next = m_course.revised(assignments, {});
    Message obstacle;
    if (next.course.revision == m_experiment->course.revision) {
        m_experiment.edit().config = std::move(next.config);
        m_engine.setConfig(ExperimentConfig::from(m_experiment->config));
    } else {
        obstacle = changeRevision(std::move(next));
    }
    rankAfterChange(before, assignments);
    return obstacle;
}

Message ExperimentCommands::changeRevision(Experiment next) {
    m_course.refuseUnlessSteerable();
    Message obstacle;
    if (next.course.isClosed || next.state > ExperimentState::Completed) {
        obstacle = {"steer.needs_continuing", {{"id", next.id}}};
    }
    CourseChanges::Draft draft =
        m_course.draftToSearch(next, [&](const Trial& trial) { return !obstacle && isUnfinished(trial, next); });
    if (!obstacle && !m_experiment.isSearching()) {
        obstacle = m_course.obstacleTo(draft);
        // A search that now has trials left must say why it runs none.
        if (Message limit = m_limits.limitReached(draft.config.searcher); limit && !draft.searcher.isDone()) {
            next.reason = std::move(limit);
        }
    }
    const bool goesOn = m_experiment.isSearching() || !obstacle;
    m_course.apply(goesOn ? std::move(draft) : m_course.draftAsItStands(std::move(next)));
    return obstacle;
}

void ExperimentCommands::continueSearch(const api::Continue& request) {
    m_course.refuseUnlessSteerable();
    m_question.refuseWhileOpen();
    if (request.retriesFailed && m_trials.index().count(TrialState::Failed) == 0) {
        refuse("steer.nothing_to_retry", {{"id", m_experiment->id}});
    }
    Experiment next = m_course.revised(request.assignments, request.code);
    next.course.isClosed = false;
    CourseChanges::Draft draft = m_course.draftToSearch(next, [&](const Trial& trial) {
        return isUnfinished(trial, next) || (request.retriesFailed && trial.state == TrialState::Failed);
    });
    if (const Message obstacle = m_course.obstacleTo(draft)) {
        throw Failure(obstacle, true);
    }
    if (request.code) {
        draft.experiment.snapshot = m_surroundings.store.addSnapshot(request.code->snapshot.view());
        std::vector<Message>& warnings = draft.experiment.warnings;
        std::erase_if(warnings, [](const Message& old) { return old.code.starts_with("snapshot."); });
        warnings.insert(warnings.end(), request.code->warnings.begin(), request.code->warnings.end());
    }
    const SearcherConfig before = m_engine.config().searcher;
    m_course.apply(std::move(draft));
    rankAfterChange(before, request.assignments);
    if (m_experiment.isSearching()) {
        resume();
    }
}

void ExperimentCommands::rankAfterChange(const SearcherConfig& before, const std::vector<std::string>& assignments) {
    const SearcherConfig searcher = m_engine.config().searcher;
    if (changeConfig(m_experiment->config, assignments).namesDirection) {
        m_direction.onConfirmed(before.smallerIsBetter);
    }
    const bool isTurned = searcher.smallerIsBetter != before.smallerIsBetter;
    if (isTurned || searcher.scoring != before.scoring || searcher.target != before.target) {
        m_scores.rescoreAll();
    }
    if (isTurned) {
        // The rungs may now have others to promote.
        m_course.apply(m_course.draftToRankAnew());
    }
    m_retention.cleanUpAll();
    m_life.finishIfDone();
}

bool ExperimentCommands::isUnfinished(const Trial& trial, const Experiment& next) const {
    if (endCauseOf(trial) == EndCause::ExperimentEnded) {
        return true;
    }
    const auto lengthIn = [](const Json& config) { return ExperimentConfig::from(config).searcher.length; };
    // Where no rung judges it, a script may just train for the length that it is told, and exit.
    return trial.ending == TrialState::Completed && !m_engine.config().searcher.judgesAtRungs() &&
           trial.revision <= std::ssize(next.revisions) &&
           lengthIn(next.revisions[trial.revision - 1].config) < lengthIn(next.config);
}

void ExperimentCommands::annotate(const api::Annotate& request) {
    if (request.name && request.name->find_first_not_of(" \t\n") == std::string::npos) {
        refuse("experiment.no_name");
    }
    Experiment& experiment = m_experiment.edit();
    experiment.config["name"] = experiment.name = request.name.value_or(experiment.name);
    experiment.notes = request.notes.value_or(experiment.notes);
    if (request.labels) {
        experiment.config["labels"] = *request.labels;
    }
    if (request.project) {
        experiment.config["project"] = request.project->empty() ? Json() : Json(*request.project);
    }
}

void ExperimentCommands::setTrashed(std::optional<Millis> since) {
    m_experiment.edit().trashed = since;
}

void ExperimentCommands::pauseIfWarmStartIsLost() {
    const Checkpoint* source = m_checkpoints.find(m_experiment->warmStart);
    // Its record may be damaged, or have gone with its experiment.
    const bool isLost = !m_experiment->warmStart.empty() && (source == nullptr || source->isDeleted());
    if (isLost && m_experiment.isSearching()) {
        Experiment& experiment = m_experiment.edit();
        experiment.reason = {"experiment.warm_start_lost", {{"uuid", std::exchange(experiment.warmStart, {})}}};
        m_experiment.warn(experiment.reason);
        m_life.setState(ExperimentState::Paused);
    }
}

} // namespace thresher
