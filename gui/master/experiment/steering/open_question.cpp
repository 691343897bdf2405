#include "gui/master/experiment/steering/open_question.h"

#include "gui/master/experiment/state/causes.h"

#include <algorithm>

namespace thresher {

void OpenQuestion::onAsked(const Trial& trial, const RunQuestion& asked) {
    const bool isSettled = asked.isAboutObjective() && m_experiment->hasChosenObjective &&
                           std::ranges::count(asked.choices, asked.metric, &RunQuestion::Choice::name) > 0;
    const bool hasCompletedTrial = m_trials.index().count(TrialState::Completed) > 0;
    if (isSettled || !holdsUp(asked, m_engine.config().searcher, hasCompletedTrial)) {
        return;
    }
    Experiment& experiment = m_experiment.edit();
    std::optional<RunQuestion>& open = experiment.question;
    const bool isNew = !open;
    // The length is asked again, if it is still in doubt once the objective is known.
    if (isNew || (open->kind == asked.kind ? experiment.asker == trial.id : asked.isAboutObjective())) {
        open = asked;
        experiment.asker = trial.id;
    } else {
        addChoices(*open, asked);
    }
    if (!isNew) {
        return;
    }
    m_experiment.dropWarnings("metric.");
    m_trialLife.refreshAll();
    // A search that is stopping at a limit waits too, since it would name a winner next.
    if (experiment.isTest || (!m_experiment.isSearching() && experiment.ending != ExperimentState::Completed)) {
        return;
    }
    if (experiment.state != ExperimentState::Paused) {
        experiment.reason = askingOf(asked, experiment.id);
        m_life.setState(ExperimentState::Paused);
    }
    m_life.notify(Notice::Event::Failed, askingOf(asked, experiment.id));
}

void OpenQuestion::answer(const ConfigAnswer& answer) {
    writeIntoConfig(answer);
    m_direction.reset();
    m_engine.forgetFailures();
    m_experiment.edit().hasSeenObjective = false;
    m_experiment.edit().rungSteps.clear();
    m_experiment.dropWarnings("metric.");
    for (auto& [id, trial] : m_trials.all()) {
        if (answerStartsOver(m_engine.config().searcher)) {
            startOver(trial);
        } else {
            m_scores.rescoreForNewObjective(trial);
        }
    }
    // The question stays until all is ranked anew, so that no checkpoint is deleted by half of the scores.
    CourseChanges::Draft draft = m_course.draftToRankAnew();
    for (const auto& [id, trial] : m_trials.all()) {
        draft.changed.insert(trial.candidate.number);
    }
    m_course.apply(std::move(draft));
    if (!m_experiment.isSearching()) {
        m_trialLife.endOpenTrials();
    }
    m_experiment.edit().question.reset();
    for (auto& [id, trial] : m_trials.all()) {
        m_trialLife.rerank(trial);
    }
    if (m_experiment.isSearching() && pauseCauseOf(*m_experiment) != PauseCause::WarmStartLost) {
        m_experiment.edit().reason = {};
        m_life.setState(ExperimentState::Active);
    }
    for (const auto& [id, trial] : m_trials.all()) {
        if (m_experiment->direction != Direction::Guessed) {
            break;
        }
        for (const Point& point : m_scores.objectiveCurve(id)) {
            m_direction.onValue(id, point.value);
        }
    }
    m_retention.cleanUpAll();
    m_life.finishIfDone();
}

void OpenQuestion::refuseWhileOpen() const {
    if (m_experiment->question) {
        throw Failure(askingOf(*m_experiment->question, m_experiment->id), true);
    }
}

void OpenQuestion::refuseUnlessAnswerable() const {
    m_course.refuseUnlessSteerable();
    // A silent agent may still be judging trials by the old rules, and would bring those results back.
    const std::vector<std::string> silent = m_leases.agentsAtWork(false);
    if (m_engine.awaitsStartOver(m_experiment.doubts()) && !silent.empty()) {
        refuse("question.agent_away", {{"agents", silent}, {"agent", silent.front()}});
    }
}

/// An answer says what was meant from the start, so it goes into the earlier revisions too.
void OpenQuestion::writeIntoConfig(const ConfigAnswer& answer) {
    Experiment& experiment = m_experiment.edit();
    std::vector<ConfigAnswer> keys{answer};
    if (experiment.question->isAboutObjective()) {
        experiment.hasChosenObjective = true;
        // A fork must not take another direction from the new name.
        if (experiment.direction == Direction::Known || experiment.direction == Direction::Changed) {
            keys.push_back({"searcher", "smaller_is_better", m_engine.config().searcher.smallerIsBetter});
        }
    }
    for (const ConfigAnswer& key : keys) {
        experiment.config[key.group][key.key] = key.value;
        experiment.overrides.push_back(key.assignment());
        for (Revision& earlier : experiment.revisions) {
            earlier.config[key.group][key.key] = key.value;
            earlier.overrides.push_back(key.assignment());
        }
    }
    m_engine.setConfig(ExperimentConfig::from(experiment.config));
}

void OpenQuestion::startOver(Trial& trial) {
    Candidate& candidate = trial.candidate;
    if (candidate.standing == Candidate::Standing::Invalid) {
        return;
    }
    m_scores.voidRuns(trial);
    candidate = {.number = candidate.number,
                 .bracket = candidate.bracket,
                 .isSpared = candidate.isSpared,
                 .draw = candidate.draw,
                 .repeat = candidate.repeat ? std::optional(Candidate::Repeat{}) : std::nullopt};
    if (const EndCause cause = endCauseOf(trial); cause != EndCause::KilledByUser && cause != EndCause::StoppedByUser) {
        trial.ending.reset();
        trial.restarts = trial.lostInARow = 0;
    }
}

} // namespace thresher
