#include "gui/master/experiment/plans/plan_dealer.h"

#include "common/serial/packing.h"
#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/store/store.h"
#include "searcher/engine/audience.h"

#include <algorithm>
#include <ranges>

namespace thresher {

void PlanDealer::load() {
    Searcher& searcher = m_engine.searcher();
    for (const auto& [number, bracket, agent] : m_surroundings.store.holdings(m_experiment->id)) {
        if (!searcher.isDrawn(number)) {
            searcher.addLot({number, bracket});
            m_backlog.lots.insert(number);
        }
    }
    for (const auto& [agent, account] : std::map(m_leases.accounts())) {
        m_leases.onDisconnected(agent, false);
    }
    if (m_experiment.isSearching()) {
        loadSpeeds();
    }
    applyLeaseChanges();
}

std::map<std::string, away::Change> PlanDealer::deal(const TrialLeases::Offers& offers) {
    setTakers(offers);
    if (m_engine.searcher().isEntryClosed()) {
        m_backlog.reviewLots();
    } else if (!m_takers.empty()) {
        for (const Lot& lot : m_engine.searcher().nameLots(mostLotsPerAgent * std::ssize(offers))) {
            m_backlog.lots.insert(lot.number);
            m_backlog.toReview.insert(lot.number);
        }
    }
    // A plan also holds each live run's directive.
    for (const TrialId id : m_trials.changed()) {
        m_backlog.toReview.insert(m_trials.at(id).candidate.number);
    }
    const std::vector<std::string> atWorkBefore = m_leases.agentsAtWork(true);
    for (const TrialNumber number : std::exchange(m_backlog.toReview, {})) {
        review(number, offers);
    }
    if (m_takers.size() > 1) {
        updateSpeeds();
    }
    m_leases.deal(offers, m_live.counts(), m_demands.mostRuns(), m_speeds);

    std::map<std::string, away::Change> changes;
    const Audience audience(offers.size(), m_engine.config().searcher.repeats);
    std::size_t place = 0;
    for (const auto& [agent, offer] : offers) {
        const auto hearsOf = std::bind_front(&Audience::includes, audience, place++);
        const auto found = m_leases.accounts().find(agent);
        if (found == m_leases.accounts().end()) {
            continue;
        }
        TrialLeases::Account& account = found->second;
        noteResults(account, hearsOf);
        if (auto change = m_planWriter.changeFor(agent, account, offer, audience.isEverybody())) {
            changes[agent] = std::move(*change);
        }
        if (!account.hasPlan && !account.holdsAny() && account.possibleRuns == 0) {
            m_leases.accounts().erase(found);
        }
    }
    m_backlog.judged.clear();
    if (atWorkBefore != m_leases.agentsAtWork(true)) {
        m_experiment.markChanged();
    }
    return changes;
}

void PlanDealer::onConnected(const std::string& agent) {
    m_leases.onConnected(agent);
    // The agent may hold runs of which it has no plan, as after an upgrade.
    m_takers.clear();
    for (const auto& [id, live] : m_live.all()) {
        m_backlog.toReview.insert(m_trials.at(id).candidate.number);
    }
    applyLeaseChanges();
}

void PlanDealer::onDisconnected(const std::string& agent, bool isGivenUp) {
    m_leases.onDisconnected(agent, isGivenUp);
    applyLeaseChanges();
}

void PlanDealer::onPlanHeld(const std::string& agent, std::int64_t version) {
    m_leases.onPlanHeld(agent, version);
    applyLeaseChanges();
}

void PlanDealer::onRunEnded(const Run& run) {
    // Any other run was cut short, or has only started up.
    const bool hasWorked =
        run.exit && isClean(*run.exit) && (run.stepsDone > 0 || run.exit->outcome == ExitRecord::Outcome::Finished);
    if (hasWorked && run.lasted > 0 && run.followers.empty()) {
        m_speeds.onRunEnded({run.agent, run.lasted, run.stepsDone});
    }
}

bool PlanDealer::needsPlans() const {
    return (m_experiment.isSearching() && !m_experiment->isTest) || !m_leases.accounts().empty();
}

bool PlanDealer::dependsOn(const std::string& agent) const {
    const auto isThere = [&](const LiveRun& live) { return live.hasPartOn(agent); };
    return std::ranges::any_of(std::views::values(m_live.all()), isThere) ||
           std::ranges::count(m_leases.agentsAtWork(false), agent) > 0;
}

void PlanDealer::applyLeaseChanges() {
    std::vector<TrialId> changed;
    for (const TrialNumber number : m_leases.takeChanged()) {
        m_engine.searcher().setAway(number, m_leases.isAway(number));
        m_told.erase(number);
        m_backlog.toReview.insert(number);
        if (Trial* trial = m_trials.findByNumber(number)) {
            m_trialLife.refresh(*trial);
            changed.push_back(trial->id);
        }
    }
    m_retention.cleanUp(changed);
    if (m_experiment.isSearching()) {
        m_trialLife.apply(m_engine.searcher().start());
    }
    m_life.finishIfDone();
}

void PlanDealer::loadSpeeds() {
    constexpr std::size_t mostTrials = 200;
    std::vector<TrialId> newest;
    for (const auto& [id, trial] : std::views::reverse(m_trials.all())) {
        if (trial.attempts > 0 && newest.size() < mostTrials) {
            newest.push_back(id);
        }
    }
    for (const TrialId id : std::views::reverse(newest)) {
        for (const Run& run : m_surroundings.store.runs(id)) {
            onRunEnded(run);
        }
    }
}

void PlanDealer::updateSpeeds() {
    std::vector<ServerSpeeds::Stint> stints;
    for (const auto& [id, live] : m_live.all()) {
        // What a run has done is known only while its journal flows.
        if (const Run& run = live.run; run.phase == Run::Phase::Launched && !run.vacated && run.position > 0 &&
                                       run.followers.empty() && m_takers.contains(run.agent)) {
            stints.push_back({run.agent, m_surroundings.now() - run.started, run.stepsUpTo(m_trials.at(id).steps)});
        }
    }
    m_speeds.update(stints);
}

void PlanDealer::setTakers(const TrialLeases::Offers& offers) {
    std::set<std::string> takers;
    for (const auto& [agent, offer] : offers) {
        if (offer.capacity > 0) {
            takers.insert(agent);
        }
    }
    if (takers == m_takers) {
        return;
    }
    m_takers = std::move(takers);
    for (const auto& [id, trial] : m_trials.all()) {
        if (!hasEnded(trial.state)) {
            m_backlog.toReview.insert(trial.candidate.number);
        }
    }
}

void PlanDealer::review(TrialNumber number, const TrialLeases::Offers& offers) {
    const Trial* trial = m_trials.findByNumber(number);
    if (m_leases.isAway(number)) {
        return;
    }
    const bool mayBegin = trial == nullptr ? m_experiment.isSearching() && !m_engine.searcher().isEntryClosed()
                                           : trial->attempts == 0 && !hasEnded(trial->state);
    if (mayBegin) {
        m_leases.offer(number);
        return;
    }
    const std::string agent = trial == nullptr ? "" : agentFor(*trial, offers);
    if (agent.empty()) {
        m_leases.recall(number);
        return;
    }
    m_leases.lease(number, agent);
    // The agent can read these from its own journals, so a change in them is no news.
    away::HeldTrial held = m_planWriter.heldTrialOf(*trial);
    for (away::HeldRun& run : held.runs) {
        run.position = 0;
    }
    held.best = held.result = std::nullopt;
    held.track = {};
    // But the master works them out anew when the way of scoring changes.
    const SearcherConfig& searcher = m_engine.config().searcher;
    const Json scoring{searcher.metric, searcher.scoring, searcher.smallerIsBetter};
    if (const std::string told = pack(held) + scoring.dump(); std::exchange(m_told[number], told) != told) {
        m_leases.accounts().at(agent).news.insert(number);
    }
}

std::string PlanDealer::agentFor(const Trial& trial, const TrialLeases::Offers& offers) const {
    const std::string& present = m_leases.agentOf(trial.candidate.number);
    if (const LiveRun* live = m_live.find(trial.id)) {
        const Run& run = live->run;
        const bool isFree = present == run.agent || !run.isStaging();
        return isFree && run.followers.empty() && offers.contains(run.agent) ? run.agent : "";
    }
    if (hasEnded(trial.state)) {
        return {};
    }
    const Checkpoint* start = m_retention.startingPoint(trial.id);
    const Checkpoint* outputs = outputsToResume(m_checkpoints, trial.id);
    const auto hasStart = [&](const std::string& agent) {
        return (start == nullptr || start->isOn(agent)) && (outputs == nullptr || outputs->isOn(agent)) &&
               m_retention.isInheritanceOn(agent);
    };
    if (!present.empty()) {
        const bool stays =
            hasStart(present) && (m_takers.contains(present) || std::ranges::none_of(m_takers, hasStart));
        return stays ? present : "";
    }
    const auto taker = std::ranges::find_if(m_takers, hasStart);
    return taker == m_takers.end() ? "" : *taker;
}

void PlanDealer::noteResults(TrialLeases::Account& account, const std::function<bool(TrialNumber)>& hearsOf) const {
    if (account.hasPlan) {
        std::ranges::copy_if(m_backlog.judged, std::inserter(account.results, account.results.end()), hearsOf);
    } else if (account.holdsAny()) {
        for (const auto& [id, trial] : m_trials.all()) {
            if ((!trial.candidate.results.empty() || trial.candidate.draw) && hearsOf(trial.candidate.number)) {
                account.results.insert(trial.candidate.number);
            }
        }
    }
}

} // namespace thresher
