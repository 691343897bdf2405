#include "gui/master/experiment/life/experiment_lifecycle.h"

#include "common/base/invariant.h"
#include "gui/master/experiment/life/trial_lessons.h"
#include "searcher/analysis/insight.h"

#include <algorithm>
#include <ranges>

namespace thresher {

Message directionDoubt(ExperimentId id, const SearcherConfig& searcher) {
    return {"direction.doubt", {{"id", id}, {"name", searcher.metric}}};
}

void ExperimentLifecycle::setState(ExperimentState state) {
    const Millis now = m_surroundings.now();
    Experiment& experiment = m_experiment.edit();
    experiment.idleMillis += now - experiment.idleSince.value_or(now);
    experiment.idleSince =
        state == ExperimentState::Active && !experiment.awaitsPredecessor() ? std::nullopt : std::optional(now);
    experiment.state = state;
    m_progress.forgetPace();
    m_trialLife.refreshStates();
}

void ExperimentLifecycle::pauseItself(Message reason) {
    m_experiment.edit().reason = reason;
    notify(Notice::Event::Failed, std::move(reason));
    setState(ExperimentState::Paused);
}

void ExperimentLifecycle::stop(ExperimentState ending, Message reason) {
    invariant(hasEnded(ending), "an experiment ends in a final state");
    if (m_experiment.isSearching()) {
        Experiment& experiment = m_experiment.edit();
        experiment.ending = ending;
        experiment.reason = std::move(reason);
        experiment.state = ExperimentState::Stopping;
        m_backlog.reviewLots();
        m_trialLife.endOpenTrials();
    }
    finishIfDone();
}

void ExperimentLifecycle::stopAtLimit() {
    // What a user asks of a search that has ended is not bound by what ended it.
    if (m_experiment->state == ExperimentState::Active && !m_experiment->course.isClosed) {
        if (Message limit = m_limits.limitReached(m_engine.config().searcher)) {
            stop(ExperimentState::Completed, std::move(limit));
        }
    }
}

bool ExperimentLifecycle::isDone() const {
    if (!m_live.isEmpty() || !m_leases.isEmpty() || (m_experiment.isSearching() && !m_engine.searcher().isDone())) {
        return false;
    }
    // No winner may be named before a question is answered.
    const bool isAsking = m_experiment->direction == Direction::Questioned || m_experiment->question;
    return m_experiment->state != ExperimentState::Paused || !isAsking;
}

void ExperimentLifecycle::finishIfDone() {
    if (hasEnded(m_experiment->state) || !isDone()) {
        return;
    }
    const ExperimentConfig& config = m_engine.config();
    if (m_experiment->direction == Direction::Guessed && m_directionWatch.mostlyRises()) {
        m_experiment.warn(directionDoubt(m_experiment->id, config.searcher));
    }
    if (m_experiment.isSearching()) {
        chooseEnding();
    }
    Experiment& experiment = m_experiment.edit();
    if (experiment.ending == ExperimentState::Completed) {
        std::ranges::move(doubtsAbout(config, comparableLessons(m_engine.searcher(), m_trials.all())),
                          std::back_inserter(experiment.warnings));
    }
    experiment.ended = m_surroundings.now();
    setState(experiment.ending);
    if (experiment.state == ExperimentState::Failed) {
        notify(Notice::Event::Failed, {"notice.failed", {{"cause", experiment.reason}}});
    } else if (experiment.state == ExperimentState::Completed) {
        const Message best = bestNotice(config.searcher, m_trials.bestScore());
        notify(Notice::Event::Ended, {"notice.completed", {{"best", best}, {"cause", experiment.reason}}});
    }
}

void ExperimentLifecycle::chooseEnding() {
    const auto trials = std::views::values(m_trials.all());
    const auto failed = std::ranges::find(trials, TrialState::Failed, &Trial::state);
    const bool hasSoundTrial = std::ranges::any_of(trials, [](const Trial& trial) {
        const bool wasCut =
            trial.state == TrialState::Stopped && trial.candidate.standing != Candidate::Standing::Invalid;
        return wasCut || trial.state == TrialState::Completed;
    });
    const TrialIndex& index = m_trials.index();
    Experiment& experiment = m_experiment.edit();
    experiment.reason = {};
    experiment.ending = hasSoundTrial ? ExperimentState::Completed : ExperimentState::Failed;
    if (failed != trials.end()) {
        const Trial& first = *failed;
        const Json args{{"count", index.count(TrialState::Failed)}, {"trial", first.id}, {"cause", first.reason}};
        experiment.reason =
            hasSoundTrial ? Message{"experiment.some_failed", args} : Message{"experiment.failed", args};
    } else if (!hasSoundTrial && index.count(TrialState::Canceled) > 0) {
        experiment.ending = ExperimentState::Canceled;
    } else if (!hasSoundTrial || m_engine.searcher().gaveUpDrawing()) {
        experiment.reason = {"experiment.invalid_draws"};
    } else if (experiment.hasSeenObjective && index.ranking().empty()) {
        experiment.reason = {"experiment.nothing_finite", {{"name", m_engine.config().searcher.metric}}};
    }
}

void ExperimentLifecycle::notify(Notice::Event event, Message text) {
    const std::optional<Webhook>& webhook = m_engine.config().webhook;
    if (webhook && !m_experiment->isTest) {
        Notice notice{*webhook, event, m_experiment->id, m_experiment->name, std::move(text), m_trials.bestScore()};
        if (m_notices.admits(notice, m_surroundings.now())) {
            m_surroundings.outbox.notices.push_back(std::move(notice));
        }
    }
}

} // namespace thresher
