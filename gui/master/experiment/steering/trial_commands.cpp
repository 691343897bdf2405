#include "gui/master/experiment/steering/trial_commands.h"

#include "searcher/engine/revival.h"

#include "gui/master/experiment/state/causes.h"
#include "searcher/space/space.h"

#include <cmath>

namespace thresher {
namespace {

/// Why that is no value for the hyperparameter; empty if it is one, be it outside the range.
Message flawOf(const Hyperparameter& leaf, const Json& value) {
    using enum Hyperparameter::Type;
    const double number = value.is_number() ? value.get<double>() : NAN;
    const Json args{{"name", leaf.dottedName()}, {"value", displayText(value)}};
    if (leaf.type != Const && leaf.type != Categorical && !std::isfinite(number)) {
        return {"steer.not_a_number", args};
    }
    return leaf.type == Int && number != std::floor(number) ? Message{"steer.not_whole", args} : Message{};
}

} // namespace

TrialId TrialCommands::add(const Json& given, const Json& like) {
    Json values = valuesByLeaf(m_engine.config().space, given);
    for (const Hyperparameter& leaf : m_engine.config().space) {
        const std::string name = leaf.dottedName();
        if (const Message flaw = values.contains(name) ? flawOf(leaf, values[name]) : Message{}) {
            throw Failure(flaw, true);
        }
        if (const Json* value = valueOf(like, leaf)) {
            values.emplace(name, *value);
        }
    }
    CourseChanges::Draft draft = draftForWork({});
    const Searcher::Changes added = draft.searcher.add(values);
    draft.note(added);
    m_course.apply(std::move(draft));
    return m_trials.idFor(added.front());
}

void TrialCommands::stop(TrialId id) {
    if (Trial& trial = m_trials.at(id); !hasEnded(trial.state) && !trial.ending) {
        m_trialLife.end(trial, TrialState::Stopped, reasonFor(EndCause::StoppedByUser));
        m_life.finishIfDone();
    }
}

void TrialCommands::kill(TrialId id) {
    if (Trial& trial = m_trials.at(id); !hasEnded(trial.state)) {
        m_trialLife.end(trial, TrialState::Canceled, reasonFor(EndCause::KilledByUser));
        m_life.finishIfDone();
    }
}

void TrialCommands::revive(TrialId id) {
    const Searcher& searcher = m_engine.searcher();
    const Trial& trial = m_trials.at(id);
    const TrialNumber number = trial.candidate.number;
    if (!isRevivable(trial.candidate.standing, trial.ending)) {
        refuse("steer.cannot_revive", {{"id", id}});
    }
    for (const TrialNumber sibling : searcher.siblingsOf(number)) {
        if (m_live.contains(m_trials.idFor(sibling)) || m_leases.isAway(sibling)) {
            refuse("steer.trial_busy", {{"id", m_trials.idFor(sibling)}});
        }
    }
    CourseChanges::Draft draft = draftForWork(
        [&](const Trial& other) { return searcher.settingOf(other.candidate.number) == searcher.settingOf(number); });
    draft.note(draft.searcher.revive(number));
    m_course.apply(std::move(draft));
}

CourseChanges::Draft TrialCommands::draftForWork(const CourseChanges::TrialFilter& resumes) const {
    m_course.refuseUnlessSteerable();
    m_question.refuseWhileOpen();
    if (const Message loss = m_course.lossOfWarmStart()) {
        throw Failure(loss, true);
    }
    Experiment next = *m_experiment;
    const bool hasRunItsCourse =
        next.state == ExperimentState::Completed && !m_limits.limitReached(m_engine.config().searcher);
    next.course.isClosed = next.course.isClosed || (hasEnded(next.state) && !hasRunItsCourse);
    return m_course.draftToSearch(std::move(next), resumes);
}

} // namespace thresher
