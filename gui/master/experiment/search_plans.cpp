#include "gui/master/experiment/search.h"

#include "common/serial/packing.h"
#include "gui/master/checkpoints/trial_outputs.h"
#include "searcher/engine/audience.h"

#include <algorithm>

namespace thresher {

void Search::onConnected(const std::string& agent) {
    m_custody.onConnected(agent);
    // It may hold runs of which it has no plan, as after an upgrade.
    m_takers.clear();
    for (const auto& [id, live] : m_live) {
        m_toEntrust.insert(m_trials.at(id).candidate.number);
    }
    followCustody();
}

void Search::onDisconnected(const std::string& agent) {
    m_custody.onDisconnected(agent, false);
    followCustody();
}

void Search::onPlanHeld(const std::string& agent, std::int64_t version) {
    m_custody.onPlanHeld(agent, version);
    followCustody();
}

void Search::followCustody() {
    std::vector<TrialId> changed;
    for (const TrialNumber number : m_custody.takeChanged()) {
        m_searcher.setAway(number, m_custody.isAway(number));
        m_told.erase(number);
        m_toEntrust.insert(number);
        if (const auto trial = m_trials.find(idFor(number)); trial != m_trials.end()) {
            refresh(trial->second);
            changed.push_back(trial->first);
        }
    }
    cleanUp(changed);
    if (isSearching()) {
        follow(m_searcher.start());
    }
    finishIfDone();
}

std::optional<int> Search::mostRuns() const {
    std::optional<int> most;
    if (const auto trials = config().searcher.maxConcurrentTrials; trials > 0) {
        most = static_cast<int>(trials);
    }
    if (config().maxSlots && config().slotsPerTrial > 0) {
        most = std::min(most.value_or(INT32_MAX), *config().maxSlots / config().slotsPerTrial);
    }
    return most;
}

Custody::RunCounts Search::runCounts() const {
    Custody::RunCounts counts;
    for (const auto& [id, live] : m_live) {
        if (const Run* run = live.occupant()) {
            Custody::RunCount& count = counts[run->followers.empty() ? run->agent : ""];
            ++(run->isStaging ? count.staging : count.launched);
        }
    }
    return counts;
}

bool Search::isCleared(const Run& run) const {
    const std::string agent = run.followers.empty() ? run.agent : "";
    const std::string& keeper = m_custody.keeperOf(m_trials.at(run.id.trial).candidate.number);
    return (keeper.empty() || keeper == agent) && (!mostRuns() || m_custody.hasRoom(agent, runCounts(), *mostRuns()));
}

Message Search::obstacleToClearing(const Run& run) const {
    if (const TrialNumber number = m_trials.at(run.id.trial).candidate.number; m_custody.isAway(number)) {
        return {"queue.with_agent", {{"agent", m_custody.keeperOf(number)}}};
    }
    // Waiting helps only while connected agents have runs to give back.
    const Custody::RunCounts counts = runCounts();
    int runs = m_custody.unseenRuns(counts);
    for (const auto& [agent, count] : counts) {
        runs += count.launched;
    }
    return runs >= mostRuns().value_or(INT32_MAX) ? Message{"queue.max_concurrent", {{"trials", *mostRuns()}}}
                                                  : Message{};
}

bool Search::dependsOn(const std::string& agent) const {
    const auto isThere = [&](const auto& live) {
        return std::ranges::count(live.second.run.parts(), agent, &RunPart::agent) > 0;
    };
    return std::ranges::any_of(m_live, isThere) || std::ranges::count(m_custody.agentsAtWork(false), agent) > 0;
}

std::vector<std::string> Search::pendingOn() const {
    if (m_experiment.state == ExperimentState::Active) {
        return {};
    }
    std::vector<std::string> agents = m_custody.agentsAtWork(false);
    // Runs that span servers, and those of an agent that takes no plan.
    for (const auto& [id, live] : m_live) {
        for (const RunPart& part : live.occupiedParts()) {
            if (!part.hasEnded && !m_surroundings.connectedAgents.contains(part.agent) &&
                std::ranges::count(agents, part.agent) == 0) {
                agents.push_back(part.agent);
            }
        }
    }
    return agents;
}

std::map<std::string, away::Change> Search::supply(const Custody::Offers& offers) {
    steerRuns();
    std::set<std::string> takers;
    for (const auto& [agent, offer] : offers) {
        if (offer.capacity > 0) {
            takers.insert(agent);
        }
    }
    if (std::exchange(m_takers, takers) != takers) {
        for (const auto& [id, trial] : m_trials) {
            if (!hasEnded(trial.state)) {
                m_toEntrust.insert(trial.candidate.number);
            }
        }
    }
    if (m_searcher.isEntryClosed()) {
        m_toEntrust.insert(m_lots.begin(), m_lots.end());
    } else if (!takers.empty()) {
        for (const Lot& lot : m_searcher.nameLots(mostLotsPerAgent * std::ssize(offers))) {
            m_lots.insert(lot.number);
            m_toEntrust.insert(lot.number);
        }
    }
    // An agent is told of a live run's new directive as of a new state.
    for (const TrialId id : m_changedTrials) {
        m_toEntrust.insert(m_trials.at(id).candidate.number);
    }
    const auto atWork = m_custody.agentsAtWork(true);
    for (const TrialNumber number : std::exchange(m_toEntrust, {})) {
        entrust(number, offers);
    }
    m_custody.deal(offers, runCounts(), mostRuns());

    std::map<std::string, away::Change> changes;
    const Audience audience(offers.size(), config().searcher.repeats);
    std::size_t place = 0;
    for (const auto& [agent, offer] : offers) {
        const auto hearsOf = std::bind_front(&Audience::includes, audience, place++);
        if (const auto account = m_custody.accounts().find(agent); account != m_custody.accounts().end()) {
            noteResults(account->second, hearsOf);
            if (auto change = changeFor(agent, account->second, offer, audience.isEverybody())) {
                changes[agent] = std::move(*change);
            }
            if (!account->second.hasPlan && !account->second.holdsAny() && account->second.granted == 0) {
                m_custody.accounts().erase(account);
            }
        }
    }
    m_judged.clear();
    m_experimentChanged = m_experimentChanged || atWork != m_custody.agentsAtWork(true);
    return changes;
}

void Search::entrust(TrialNumber number, const Custody::Offers& offers) {
    const auto found = m_trials.find(idFor(number));
    if (m_custody.isAway(number)) {
        return;
    }
    if (found == m_trials.end()) {
        isSearching() && !m_searcher.isEntryClosed() ? m_custody.offer(number) : m_custody.recall(number);
        return;
    }
    const Trial& trial = found->second;
    if (trial.attempts == 0 && !hasEnded(trial.state)) {
        m_custody.offer(number);
    } else if (const std::string keeper = keeperFor(trial, offers); keeper.empty()) {
        m_custody.recall(number);
    } else {
        m_custody.keep(number, keeper);
        away::HeldTrial held = heldTrialOf(trial);
        std::ranges::for_each(held.runs, [](away::HeldRun& run) { run.position = 0; });
        held.best.reset();
        held.track = {};
        if (const std::string told = pack(held); std::exchange(m_told[number], told) != told) {
            m_custody.accounts().at(keeper).news.insert(number);
        }
    }
}

/// Empty for nobody, also while its present keeper has yet to let go.
std::string Search::keeperFor(const Trial& trial, const Custody::Offers& offers) const {
    const std::string& keeper = m_custody.keeperOf(trial.candidate.number);
    if (const auto live = m_live.find(trial.id); live != m_live.end()) {
        const Run& run = live->second.run;
        const bool isFree = keeper == run.agent || !run.isStaging;
        return isFree && run.followers.empty() && offers.contains(run.agent) ? run.agent : "";
    }
    if (hasEnded(trial.state)) {
        return {};
    }
    const Checkpoint* start = startingPoint(trial.id);
    const Checkpoint* outputs = outputsToResume(m_checkpoints, trial.id);
    const auto hasStart = [&](const std::string& agent) {
        return (start == nullptr || start->isOn(agent)) && (outputs == nullptr || outputs->isOn(agent));
    };
    if (!keeper.empty()) {
        const bool staysThere =
            hasStart(keeper) && (m_takers.contains(keeper) || std::ranges::none_of(m_takers, hasStart));
        return staysThere ? keeper : "";
    }
    const auto taker = std::ranges::find_if(m_takers, hasStart);
    return taker == m_takers.end() ? "" : *taker;
}

away::HeldTrial Search::heldTrialOf(const Trial& trial) const {
    const bool hasMoved = trial.holder != m_custody.keeperOf(trial.candidate.number);
    away::HeldTrial held{trial.id,       trial.candidate,  trial.grant + (hasMoved ? 1 : 0), trial.attempts,
                         trial.restarts, trial.lostInARow, trial.ending || !isSearching()};
    held.deletedCheckpoints = trial.deletedOffline;
    held.best = trial.bestValidation();
    held.track = trial.track;
    held.objective = trial.objective;
    if (const Checkpoint* outputs = outputsToResume(m_checkpoints, trial.id)) {
        held.outputs = outputs->uuid;
    }
    if (const Checkpoint* newest = m_checkpoints.newest(trial.id)) {
        held.checkpoints.push_back({newest->uuid, newest->steps, newest->sharedFolder, newest->score, true});
    }
    if (const auto found = m_live.find(trial.id); found != m_live.end() && !found->second.run.isStaging) {
        const LiveRun& live = found->second;
        held.steering = {.stop = live.directive.stop, .patienceSeconds = live.directive.patienceSeconds};
        const auto add = [&](const Run& run) {
            held.runs.push_back({run.id, run.slots, run.gpus, run.checkpoint, run.resumeStep, run.started, run.position,
                                 false, run.hasEndedOffline});
            held.runs.back().revision = run.revision;
            held.runs.back().hasLeftSlots = run.vacated.has_value();
        };
        add(live.run);

        std::ranges::for_each(live.successors, add);
    }
    return held;
}

void Search::noteResults(Custody::Account& account, const std::function<bool(TrialNumber)>& hearsOf) const {
    if (account.hasPlan) {
        std::ranges::copy_if(m_judged, std::inserter(account.results, account.results.end()), hearsOf);
    } else if (account.holdsAny()) {
        for (const auto& [id, trial] : m_trials) {
            if ((!trial.candidate.results.empty() || trial.candidate.draw) && hearsOf(trial.candidate.number)) {
                account.results.insert(trial.candidate.number);
            }
        }
    }
}

std::optional<away::Change> Search::changeFor(const std::string& agent, Custody::Account& account,
                                              const Custody::Offer& offer, bool tellsResultsAtOnce) {
    away::Change change{.experiment = m_experiment.id};
    std::set<TrialNumber> news = std::exchange(account.news, {});
    const bool hasNewAllowance = std::exchange(account.hasNewAllowance, false);
    if (!account.holdsAny() && (!account.hasPlan || offer.capacity == 0)) {
        change.isDropped = std::exchange(account.hasPlan, false);
        return change.isDropped ? std::optional(change) : std::nullopt;
    }
    const bool isFirst = !std::exchange(account.hasPlan, true);
    if (isFirst || m_experimentChanged) {
        const bool onGpus = offer.kind == SlotKind::Gpu && config().slotsPerTrial > 0;
        change.terms = {commonSpec(agent, onGpus),
                        m_experiment.trialSeed,
                        m_experiment.hasSeenObjective,
                        m_experiment.course,
                        deadline(),
                        m_experiment.direction != Direction::Known,
                        m_experiment.question.has_value()};
        if (const Checkpoint* warmStart = startingPoint({})) {
            change.terms->spec.checkpoint = warmStart->uuid;
            change.terms->spec.resumeFolder = warmStart->sharedFolder;
        }
    }
    if (isFirst) {
        news.insert(account.started.begin(), account.started.end());
        news.insert(account.unstarted.begin(), account.unstarted.end());
    }
    // Each change costs its agent a write to disk, so in a large lab others' results wait for company.
    constexpr std::size_t mostWaiting = 64;
    if (tellsResultsAtOnce || change.terms || !news.empty() || account.results.size() >= mostWaiting) {
        for (const TrialNumber number : std::exchange(account.results, {})) {
            change.candidates.push_back(m_searcher.candidate(number));
        }
    }
    for (const TrialNumber number : news) {
        if (account.started.contains(number)) {
            change.trials.push_back(heldTrialOf(m_trials.at(idFor(number))));
        } else if (account.unstarted.contains(number)) {
            change.lots.push_back({number, m_searcher.bracketIndexOf(number), idFor(number)});
        } else {
            change.recalled.push_back(number);
        }
    }
    if (!change.terms && !hasNewAllowance && news.empty() && change.candidates.empty()) {
        return std::nullopt;
    }
    change.allowance = {account.told, demandOf({}).bytes, bestValidation(), slotMillisFor(agent)};
    return change;
}

} // namespace thresher
