#include "gui/master/experiment/search.h"

#include "common/config/live_keys.h"
#include "gui/master/store/store.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher {
namespace {

bool wasCutOff(const Trial& trial) {
    return trial.reason.code == "trial.experiment_stopped" || trial.reason.code == "parcel.unfinished";
}

/// Why it is no value for that hyperparameter; empty if it is one, be it outside the range.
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

Message Search::reconfigure(std::vector<std::string> assignments) {
    const auto given = m_experiment.question ? takeAnswer(*m_experiment.question, assignments) : std::nullopt;
    if (given) {
        refuseUnlessAnswerable();
    }
    Message obstacle = changeKeys(assignments);
    if (given) {
        answer(*given);
    }
    return obstacle;
}

Message Search::changeKeys(const std::vector<std::string>& assignments) {
    const SearcherConfig before = config().searcher;
    Experiment next = revised(assignments, {});
    Message obstacle;
    if (next.course.revision == m_experiment.course.revision) {
        m_experiment.config = std::move(next.config);
        m_config = ExperimentConfig::from(m_experiment.config);
        m_experimentChanged = true;
    } else {
        refuseUnlessSteerable();
        if (next.course.isClosed || next.state > ExperimentState::Completed) {
            obstacle = {"steer.needs_continuing", {{"id", next.id}}};
        }
        Turn turn = turnTo(next, [&](const Trial& trial) { return !obstacle && isUnfinished(trial, next); });
        obstacle = obstacle || isSearching() ? obstacle : obstacleTo(turn);
        const bool goesOn = isSearching() || !obstacle;
        if (obstacle.code == "steer.still_over" && !turn.searcher.isDone()) {
            // It now has trials left, and must say why it runs none.
            next.reason = limitReached(turn.config.searcher);
        }
        take(goesOn ? std::move(turn) : turnTo(std::move(next), {}), goesOn);
    }
    followRanking(before, assignments);
    return obstacle;
}

void Search::followRanking(const SearcherConfig& before, const std::vector<std::string>& assignments) {
    const SearcherConfig searcher = config().searcher;
    if (changeConfig(m_experiment.config, assignments).namesDirection) {
        takeDirection(before.smallerIsBetter);
    }
    if (searcher.smallerIsBetter != before.smallerIsBetter || searcher.scoring != before.scoring ||
        searcher.target != before.target) {
        rescoreAll();
    }
    if (searcher.smallerIsBetter != before.smallerIsBetter) {
        // The rungs rank anew, and may have others to promote.
        const auto nobody = [](const Trial& /*trial*/) { return false; };
        take(isSearching() ? turnTo(m_experiment, nobody) : turnTo(m_experiment, {}), isSearching());
    }
    const auto ids = std::views::keys(m_trials);
    cleanUp(std::vector(ids.begin(), ids.end()));
    finishIfDone();
}

bool Search::isUnfinished(const Trial& trial, const Experiment& next) const {
    const auto lengthIn = [](const Json& config) { return ExperimentConfig::from(config).searcher.length; };
    // Outside ASHA, a script may just train for the length that it is told, and exit.
    return wasCutOff(trial) || (trial.ending == TrialState::Completed && !config().searcher.isAsha() &&
                                trial.revision <= std::ssize(next.revisions) &&
                                lengthIn(next.revisions[trial.revision - 1].config) < lengthIn(next.config));
}

void Search::goOn(const api::Continue& request) {
    refuseUnlessSteerable();
    refuseWhileAsking();
    if (request.retriesFailed && view().count(TrialState::Failed) == 0) {
        refuse("steer.nothing_to_retry", {{"id", m_experiment.id}});
    }
    Experiment next = revised(request.assignments, request.code);
    next.course.isClosed = false;
    Turn turn = turnTo(next, [&](const Trial& trial) {
        return isUnfinished(trial, next) || (request.retriesFailed && trial.state == TrialState::Failed);
    });
    if (const Message obstacle = obstacleTo(turn)) {
        throw Failure(obstacle, true);
    }
    if (request.code) {
        turn.experiment.snapshot = m_surroundings.store.addSnapshot(request.code->snapshot.view());
    }
    const SearcherConfig before = config().searcher;
    take(std::move(turn), true);
    followRanking(before, request.assignments);
    if (isSearching()) {
        apply(api::Action::Resume);
    }
}

TrialId Search::addTrial(const Json& given, const Json& like) {
    Json values = valuesByLeaf(config().space, given);
    for (const Hyperparameter& leaf : config().space) {
        const std::string name = leaf.dottedName();
        if (const Message flaw = values.contains(name) ? flawOf(leaf, values[name]) : Message{}) {
            throw Failure(flaw, true);
        }
        if (const Json* value = valueOf(like, leaf)) {
            values.emplace(name, *value);
        }
    }
    TrialNumber number = 0;
    steerByHand([](const Trial& /*trial*/) { return false; },
                [&](Turn& turn) {
                    const Searcher::Changes added = turn.searcher.add(values);
                    number = added.front();
                    turn.note(added);
                });
    return idFor(number);
}

void Search::stopTrial(TrialId id) {
    if (Trial& trial = m_trials.at(id); !hasEnded(trial.state) && !trial.ending) {
        endTrial(trial, TrialState::Stopped, {"trial.stopped_by_user"});
        finishIfDone();
    }
}

void Search::reviveTrial(TrialId id) {
    using enum Candidate::Standing;
    const Trial& trial = m_trials.at(id);
    const TrialNumber number = trial.candidate.number;
    const Candidate::Standing standing = trial.candidate.standing;
    if ((standing == Finished && trial.ending != TrialState::Failed) || standing == Invalid ||
        trial.ending == TrialState::Completed || (standing == Training && !trial.ending)) {
        refuse("steer.cannot_revive", {{"id", id}});
    }
    for (const TrialNumber sibling : m_searcher.siblingsOf(number)) {
        if (m_live.contains(idFor(sibling)) || m_custody.isAway(sibling)) {
            refuse("steer.trial_busy", {{"id", idFor(sibling)}});
        }
    }
    steerByHand(
        [&](const Trial& other) {
            return m_searcher.settingOf(other.candidate.number) == m_searcher.settingOf(number);
        },
        [&](Turn& turn) { turn.note(turn.searcher.revive(number)); });
}

void Search::steerByHand(const std::function<bool(const Trial&)>& resumes, const std::function<void(Turn&)>& steer) {
    refuseUnlessSteerable();
    refuseWhileAsking();
    Experiment next = m_experiment;
    const bool hasRunItsCourse = next.state == ExperimentState::Completed && !limitReached(config().searcher);
    next.course.isClosed = next.course.isClosed || (hasEnded(next.state) && !hasRunItsCourse);
    if (const Message loss = lossOfWarmStart()) {
        throw Failure(loss, true);
    }
    Turn turn = turnTo(std::move(next), resumes);
    steer(turn);
    take(std::move(turn), true);
}

void Search::refuseUnlessSteerable() const {
    if (m_experiment.state == ExperimentState::Stopping || m_experiment.isTest) {
        refuse("steer.stopping", {{"id", m_experiment.id}});
    }
}

/// With new code, it still has the old snapshot.
Experiment Search::revised(const std::vector<std::string>& assignments, const std::optional<api::Code>& code) const {
    auto [changed, revising, namesDirection] = changeConfig(m_experiment.config, assignments);
    Experiment next = m_experiment;
    next.config = std::move(changed);
    if (!revising.empty() || code) {
        const auto after = ExperimentConfig::from(next.config);
        next.course = revisedCourse(m_experiment.course, config(), after);
        const bool drawsAnew =
            !sampling::RandomDraws::avoidsRepeats(config()) ||
            valueAt(next.config, "hyperparameters") != valueAt(m_experiment.config, "hyperparameters");
        if (drawsAnew && sampling::RandomDraws::avoidsRepeats(after)) {
            for (const auto& [id, trial] : m_trials) {
                if (trial.candidate.draw) {
                    next.course.drawnBefore[m_searcher.settingOf(trial.candidate.number)] = trial.candidate.draw->point;
                }
            }
        }
        next.revisions.push_back(m_experiment.revision(0));
        std::ranges::move(revising, std::back_inserter(next.overrides));
    }
    if (code) {
        next.codeFolder = code->folder;
        next.localLinks = code->localLinks;
        next.git = code->git;
        next.local = code->submitter.context;
    }
    return next;
}

/// Without `resumes`, the search is only taken up as it stands.
Search::Turn Search::turnTo(Experiment next, const std::function<bool(const Trial&)>& resumes) const {
    std::vector<Candidate> candidates;
    std::ranges::transform(std::views::values(m_trials), std::back_inserter(candidates), &Trial::candidate);
    const auto config = ExperimentConfig::from(next.config);
    Searcher searcher(config, candidates, Searcher::Scope::Whole, next.course);
    Turn turn{std::move(next), config, std::move(searcher)};
    for (const TrialNumber number : m_lots) {
        turn.searcher.addLot({number, m_searcher.bracketIndexOf(number)});
        turn.searcher.setAway(number, m_custody.isAway(number));
    }
    for (const auto& [id, trial] : m_trials) {
        turn.searcher.setAway(trial.candidate.number, m_custody.isAway(trial.candidate.number));
    }
    if (!resumes) {
        return turn;
    }
    for (const auto& [id, trial] : m_trials) {
        if (trial.ending && !m_live.contains(id) && resumes(trial)) {
            turn.resumed.push_back(id);
            turn.changed.insert(trial.candidate.number);
            turn.note(turn.searcher.retry(trial.candidate.number));
        } else if (trial.ending && trial.candidate.isOpen()) {
            turn.note(turn.searcher.withdraw(trial.candidate.number, outcomeOf(trial)));
        }
    }
    turn.note(turn.searcher.dropSurplus());
    turn.note(turn.searcher.adopt({}));
    return turn;
}

Message Search::obstacleTo(const Turn& turn) const {
    if (const Message limit = limitReached(turn.config.searcher)) {
        return {"steer.still_over", {{"cause", limit}}};
    }
    return turn.searcher.isDone() ? Message{"steer.nothing_left", {{"id", m_experiment.id}}} : lossOfWarmStart();
}

Message Search::lossOfWarmStart() const {
    return m_experiment.warmStart.empty()
               ? Message{}
               : errorOf([&] { std::ignore = m_checkpoints.stored(m_experiment.warmStart); });
}

void Search::noteSmallSpace() {
    std::erase_if(m_experiment.warnings, [](const Message& old) { return old.code == "experiment.small_space"; });
    const sampling::Drawer& drawer = m_searcher.drawer();
    const double size = drawer.encoding().layout().size();
    if (drawer.avoidsRepeats() && size < static_cast<double>(config().searcher.maxTrials)) {
        warn({"experiment.small_space", {{"count", static_cast<std::int64_t>(size)}}});
    }
}

void Search::take(Turn turn, bool goesOn) {
    m_experiment = std::move(turn.experiment);
    m_config = std::move(turn.config);
    m_searcher = std::move(turn.searcher);
    m_experimentChanged = true;
    m_paceFrom.reset();
    noteSmallSpace();
    if (!goesOn) {
        return;
    }
    std::vector<TrialId> retried;
    for (const TrialId id : turn.resumed) {
        Trial& trial = m_trials.at(id);
        if (std::exchange(trial.ending, std::nullopt) == TrialState::Failed) {
            retried.push_back(id);
        }
        trial.restarts = trial.lostInARow = 0;
        if (std::exchange(trial.hasWrongArgument, false)) {
            voidRuns(trial);
        }
    }
    if (hasEnded(m_experiment.state)) {
        m_experiment.idleSince = m_experiment.idleSince.value_or(m_experiment.ended);
        m_experiment.ended = 0;
        m_experiment.isKilled = m_experiment.isArchived = false;
        m_experiment.reason = {};
        m_experiment.barredHosts.clear();
        std::erase_if(m_experiment.warnings, [](const Message& old) { return old.code.starts_with("insight."); });
        m_streak.clear();
        setState(ExperimentState::Active);
    }
    for (const auto& [id, trial] : m_trials) {
        if (!trial.candidate.draw && trial.candidate.isOpen()) {
            turn.changed.insert(trial.candidate.number);
        }
    }
    follow({turn.changed.begin(), turn.changed.end()});
    for (const TrialId id : retried) {
        m_trials.at(id).reason = {"trial.retried"};
    }
    m_toEntrust.insert(m_lots.begin(), m_lots.end());
    finishIfDone();
}

} // namespace thresher
