#include "gui/master/experiment/steering/course_changes.h"

#include "common/config/live_keys.h"
#include "searcher/methods/planning.h"

#include <algorithm>
#include <ranges>

namespace thresher {

Experiment CourseChanges::revised(const std::vector<std::string>& assignments,
                                  const std::optional<api::Code>& code) const {
    auto [changed, revising, namesDirection] = changeConfig(m_experiment->config, assignments);
    Experiment next = !revising.empty() || code ? revisedTo(changed) : *m_experiment;
    next.config = std::move(changed);
    std::ranges::move(revising, std::back_inserter(next.overrides));
    if (code) {
        next.codeFolder = code->folder;
        next.localLinks = code->localLinks;
        next.git = code->git;
        next.local = code->submitter.context;
    }
    return next;
}

Experiment CourseChanges::revisedTo(Json config) const {
    Experiment next = *m_experiment;
    next.config = std::move(config);
    const auto after = ExperimentConfig::from(next.config);
    next.course = revisedCourse(m_experiment->course, m_engine.config(), after);
    const bool drawsAnew = !sampling::RandomDraws::avoidsRepeats(m_engine.config()) ||
                           valueAt(next.config, "hyperparameters") != valueAt(m_experiment->config, "hyperparameters");
    if (drawsAnew && sampling::RandomDraws::avoidsRepeats(after)) {
        for (const auto& [id, trial] : m_trials.all()) {
            if (const auto& draw = trial.candidate.draw) {
                next.course.drawnBefore[m_engine.searcher().settingOf(trial.candidate.number)] = draw->point;
            }
        }
    }
    next.revisions.push_back(m_experiment->revision(0));
    return next;
}

CourseChanges::Draft CourseChanges::draftAsItStands(Experiment next) const {
    std::vector<Candidate> candidates;
    std::ranges::transform(std::views::values(m_trials.all()), std::back_inserter(candidates), &Trial::candidate);
    const auto config = ExperimentConfig::from(next.config);
    Searcher searcher(config, candidates, Searcher::Scope::Whole, next.course);
    for (const TrialNumber number : m_backlog.lots) {
        searcher.addLot({number, m_engine.searcher().bracketIndexOf(number)});
        searcher.setAway(number, m_leases.isAway(number));
    }
    for (const Candidate& candidate : candidates) {
        searcher.setAway(candidate.number, m_leases.isAway(candidate.number));
    }
    return {std::move(next), config, std::move(searcher)};
}

CourseChanges::Draft CourseChanges::draftToSearch(Experiment next, const TrialFilter& resumes) const {
    Draft draft = draftAsItStands(std::move(next));
    draft.isSearching = true;
    for (const auto& [id, trial] : m_trials.all()) {
        const TrialNumber number = trial.candidate.number;
        if (trial.ending && !m_live.contains(id) && resumes && resumes(trial)) {
            draft.resumed.push_back(id);
            draft.changed.insert(number);
            draft.note(draft.searcher.retry(number));
        } else if (trial.ending && trial.candidate.isOpen()) {
            draft.note(draft.searcher.withdraw(number, outcomeOf(trial)));
        }
    }
    draft.note(draft.searcher.dropSurplus());
    draft.note(draft.searcher.adopt({}));
    return draft;
}

CourseChanges::Draft CourseChanges::draftToRankAnew() const {
    return m_experiment.isSearching() ? draftToSearch(*m_experiment) : draftAsItStands(*m_experiment);
}

Message CourseChanges::obstacleTo(const Draft& draft) const {
    if (const Message limit = m_limits.limitReached(draft.config.searcher)) {
        return {"steer.still_over", {{"cause", limit}}};
    }
    if (draft.searcher.isDone() && m_trials.index().count(TrialState::Failed) > 0) {
        return {"steer.only_failed_left", {{"id", m_experiment->id}}};
    }
    return draft.searcher.isDone() ? Message{"steer.nothing_left", {{"id", m_experiment->id}}} : lossOfWarmStart();
}

void CourseChanges::apply(Draft draft) {
    m_experiment.edit() = std::move(draft.experiment);
    m_engine.changeCourse(std::move(draft.config), std::move(draft.searcher), m_experiment->course);
    m_progress.forgetPace();
    warnIfSpaceIsSmall();
    if (!draft.isSearching) {
        return;
    }
    std::vector<TrialId> retried;
    for (const TrialId id : draft.resumed) {
        Trial& trial = m_trials.at(id);
        if (std::exchange(trial.ending, std::nullopt) == TrialState::Failed) {
            retried.push_back(id);
        }
        trial.restarts = trial.lostInARow = 0;
        if (std::exchange(trial.hasWrongArgument, false)) {
            m_scores.voidRuns(trial);
        }
    }
    if (hasEnded(m_experiment->state)) {
        reopen();
    }
    // The hyperparameters that a trial shows before it begins follow from the config.
    for (const auto& [id, trial] : m_trials.all()) {
        if (!trial.candidate.draw && trial.candidate.isOpen()) {
            draft.changed.insert(trial.candidate.number);
        }
    }
    m_trialLife.apply({draft.changed.begin(), draft.changed.end()});
    for (const TrialId id : retried) {
        m_trials.at(id).reason = {"trial.retried"};
    }
    m_backlog.reviewLots();
    m_life.finishIfDone();
}

void CourseChanges::reopen() {
    Experiment& experiment = m_experiment.edit();
    experiment.idleSince = experiment.idleSince.value_or(experiment.ended);
    experiment.ended = 0;
    experiment.isKilled = experiment.isArchived = false;
    experiment.reason = {};
    experiment.barredHosts.clear();
    m_experiment.dropWarnings("insight.");
    m_engine.forgetFailures();
    m_life.setState(ExperimentState::Active);
}

void CourseChanges::refuseUnlessSteerable() const {
    if (m_experiment->state == ExperimentState::Stopping || m_experiment->isTest) {
        refuse("steer.stopping", {{"id", m_experiment->id}});
    }
}

Message CourseChanges::lossOfWarmStart() const {
    if (m_experiment->warmStart.empty()) {
        return {};
    }
    return errorOf([&] { std::ignore = m_checkpoints.stored(m_experiment->warmStart); });
}

void CourseChanges::warnIfSpaceIsSmall() {
    m_experiment.dropWarnings("experiment.small_space");
    const sampling::Drawer& drawer = m_engine.searcher().drawer();
    const double size = drawer.encoding().layout().size();
    if (drawer.avoidsRepeats() && !m_engine.config().searcher.findsSpace &&
        size < static_cast<double>(m_engine.config().searcher.maxTrials)) {
        m_experiment.warn({"experiment.small_space", {{"count", static_cast<std::int64_t>(size)}}});
    }
}

} // namespace thresher
