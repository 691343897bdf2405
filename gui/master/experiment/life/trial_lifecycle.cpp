#include "gui/master/experiment/life/trial_lifecycle.h"

#include "common/base/invariant.h"
#include "gui/master/experiment/state/causes.h"

namespace thresher {
namespace {

/// The searcher's last decision, in words.
Message reasonOf(const Candidate& candidate) {
    if (candidate.awaitsOtherSeeds()) {
        return {"search.awaits_seeds"};
    }
    const Json& args = candidate.reason.args;
    if (args.contains("offline_on")) {
        return {"search.offline", {{"decision", candidate.reason}, {"agent", args["offline_on"]}}};
    }
    return candidate.reason;
}

} // namespace

std::optional<double> outcomeOf(const Trial& trial) {
    return outcomeOf(trial.ending == TrialState::Failed, trial.metric());
}

void TrialLifecycle::apply(const Searcher::Changes& changes) {
    Searcher& searcher = m_engine.searcher();
    std::vector<const Trial*> overruled;
    for (const TrialNumber number : changes) {
        const auto [trial, isNew] = m_trials.ensure(number);
        trial.candidate = searcher.candidate(number);
        trial.hparams = searcher.hyperparameters(number);
        if (!trial.ending) {
            trial.reason = reasonOf(trial.candidate);
        } else if (trial.candidate.isOpen() && m_experiment.isSearching()) {
            overruled.push_back(&trial);
        }
        m_backlog.lots.erase(number);
        if (!trial.candidate.results.empty() || trial.candidate.draw || !isNew) {
            m_backlog.judged.insert(number);
        }
        refresh(trial);
    }
    // A rung may promote a trial that has been ended since it was cut.
    for (const Trial* trial : overruled) {
        apply(searcher.withdraw(trial->candidate.number, outcomeOf(*trial)));
    }
}

void TrialLifecycle::refresh(Trial& trial) {
    const TrialState before = std::exchange(trial.state, stateOf(trial));
    rerank(trial);
    m_backlog.toReview.insert(trial.candidate.number);
    if (trial.state != before && trial.state != TrialState::Running) {
        m_retention.cleanUp(trial.id);
    }
}

void TrialLifecycle::refreshAll() {
    for (auto& [id, trial] : m_trials.all()) {
        refresh(trial);
    }
}

void TrialLifecycle::refreshStates() {
    for (auto& [id, trial] : m_trials.all()) {
        if (trial.state != stateOf(trial)) {
            refresh(trial);
        }
    }
}

void TrialLifecycle::rerank(Trial& trial) {
    m_trials.update(trial);
    if (trial.state == TrialState::Completed && m_retention.lacksChosenObjective(trial)) {
        trial.reason = {"question.unscored", {{"name", m_engine.config().searcher.metric}}};
    }
}

void TrialLifecycle::end(Trial& trial, TrialState state, Message reason) {
    invariant(hasEnded(state), "a trial ends in a final state");
    trial.ending = state;
    trial.reason = std::move(reason);
    if (m_experiment.isSearching()) {
        apply(m_engine.searcher().withdraw(trial.candidate.number, outcomeOf(trial)));
    }
    refresh(trial);
}

void TrialLifecycle::endOpenTrials() {
    const bool isAtLimit = m_experiment->ending == ExperimentState::Completed;
    for (auto& [id, trial] : m_trials.all()) {
        if (trial.candidate.isOpen() && !trial.ending) {
            end(trial, isAtLimit ? TrialState::Stopped : TrialState::Canceled, reasonFor(EndCause::ExperimentEnded));
        }
    }
}

TrialState TrialLifecycle::stateOf(const Trial& trial) const {
    using Standing = Candidate::Standing;
    // What an agent has decided alone shows at once, ahead of the journals.
    if (const LiveRun* live = m_live.find(trial.id);
        live != nullptr && (live->occupant() != nullptr || live->isKeepingOutputs() ||
                            (!trial.ending && trial.candidate.standing == Standing::Training))) {
        return TrialState::Running;
    }
    if (trial.ending) {
        return *trial.ending;
    }
    switch (trial.candidate.standing) {
    case Standing::Training:
        return m_experiment->state == ExperimentState::Active ? TrialState::Queued : TrialState::Paused;
    case Standing::Waiting:
        return TrialState::Paused;
    case Standing::Finished:
        return TrialState::Completed;
    default:
        return TrialState::Stopped;
    }
}

} // namespace thresher
