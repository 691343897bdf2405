#include "searcher/methods/bracket.h"

#include "searcher/methods/halving.h"
#include "searcher/methods/method_registry.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <span>

namespace thresher {
namespace {

using enum Candidate::Standing;

constexpr double noResult = std::numeric_limits<double>::quiet_NaN();

} // namespace

Bracket::Bracket(SearcherConfig config, BracketPlan plan)
    : m_config(std::move(config)), m_plan(std::move(plan)), m_rungs(m_plan.rungs.size()) {}

void Bracket::admit(Candidate candidate) {
    for (std::size_t rung = 0; rung < candidate.results.size(); ++rung) {
        auto& ranking = m_rungs.at(rung).ranking;
        const Entry entry = entryOf(candidate, rung);
        ranking.insert(std::ranges::lower_bound(ranking, entry), entry);
        m_arrivals = std::max(m_arrivals, candidate.results[rung].arrival);
    }
    enter(candidate);
    m_candidates.emplace(candidate.number, std::move(candidate));
}

void Bracket::judge(TrialNumber number, double value) {
    Candidate& candidate = m_candidates.at(number);
    leave(candidate);
    record(candidate, value);
    const std::size_t rung = candidate.results.size() - 1;
    if (rung + 1 == m_rungs.size()) {
        settle(candidate, Finished, {});
    } else if (!std::isfinite(value)) {
        settle(candidate, Stopped, reason("search.not_finite", candidate));
    } else if (candidate.isSpared || !m_plan.cuts) {
        settle(candidate, Training, candidate.reason);
    } else {
        auto verdict = methodOf(m_config).judge(m_config, {positionOf(candidate), places(rung)});
        settle(candidate, verdict.standing, reason(std::move(verdict.reason), candidate));
    }
    promoteAfter(candidate);
    stopUnpromotable();
}

void Bracket::withdraw(TrialNumber number) {
    Candidate& candidate = m_candidates.at(number);
    const bool owesResult = candidate.standing == Training;
    leave(candidate);
    settle(candidate, Withdrawn, {});
    if (owesResult) {
        record(candidate, noResult);
        promoteAfter(candidate);
    }
    stopUnpromotable();
}

void Bracket::invalidate(TrialNumber number, Message why) {
    Candidate& candidate = m_candidates.at(number);
    leave(candidate);
    unrank(candidate);
    candidate.results.clear();
    settle(candidate, Invalid, std::move(why));
    stopUnpromotable();
}

void Bracket::revive(TrialNumber number, bool isSpared) {
    Candidate candidate = std::move(m_candidates.extract(number).mapped());
    leave(candidate);
    unrank(candidate);
    std::vector<RungResult>& results = candidate.results;
    const std::size_t before = results.size();
    results.erase(std::ranges::find_if(results, [](const RungResult& one) { return !std::isfinite(one.value); }),
                  results.end());
    if (candidate.standing == Finished && !isSpared && results.size() == before) {
        results.pop_back();
    }
    candidate.isSpared = candidate.isSpared || isSpared;
    // Whoever was on the way to a rung has been given a last place there.
    const bool wasWaiting = before > 0 && results.size() == before && !candidate.isSpared && m_plan.cuts;
    const Candidate::Standing open = wasWaiting ? Waiting : Training;
    candidate.standing = results.size() < m_rungs.size() ? open : Finished;
    candidate.reason = candidate.isSpared ? Message{"search.revived"} : Message{};
    m_changed.insert(number);
    admit(std::move(candidate));
}

void Bracket::adopt(Candidate candidate) {
    std::size_t shared = 0;
    if (const auto known = m_candidates.find(candidate.number); known != m_candidates.end()) {
        const Candidate& own = known->second;
        shared = own.results.size();
        // On the same results, the agent's verdict is the one that was acted on. A promotion stands, whoever made it.
        const bool overrules =
            candidate.standing != own.standing && candidate.standing != Waiting && candidate.isSpared == own.isSpared;
        if (own.standing >= Withdrawn || candidate.results.size() < shared ||
            (candidate.results.size() == shared && !overrules)) {
            return;
        }
        std::ranges::copy(own.results, candidate.results.begin());
        candidate.isSpared = own.isSpared;
        leave(own);
        unrank(own);
        m_candidates.erase(known);
    }
    for (RungResult& result : std::span(candidate.results).subspan(shared)) {
        result.arrival = ++m_arrivals;
    }
    m_changed.insert(candidate.number);
    admit(std::move(candidate));
}

void Bracket::promoteThoseDue() {
    for (std::size_t rung = 0; rung < m_rungs.size(); ++rung) {
        for (const TrialNumber number : std::set(m_rungs[rung].waiting)) {
            if (Candidate& candidate = m_candidates.at(number); positionOf(candidate) < places(rung)) {
                promote(candidate);
            }
        }
    }
    if (const std::size_t rungs = m_rungs.size(); rungs > 1) {
        const auto& ranking = m_rungs[rungs - 2].ranking;
        const auto passing = m_plan.cuts ? std::max<std::int64_t>(1, places(rungs - 2)) : std::ssize(ranking);
        for (const Entry& entry : ranking | std::views::take(passing)) {
            Candidate& candidate = m_candidates.at(entry.number);
            if (candidate.standing == Finished && candidate.results.size() < rungs && std::isfinite(entry.key)) {
                promote(candidate);
            }
        }
    }
    stopUnpromotable();
}

void Bracket::setAway(TrialNumber number, bool isAway) {
    const bool hasChanged = isAway ? m_away.insert(number).second : m_away.erase(number) > 0;
    if (const auto found = m_candidates.find(number);
        hasChanged && found != m_candidates.end() && found->second.standing == Training) {
        m_trainingAway += isAway ? 1 : -1;
    }
}

void Bracket::closeEntry() {
    m_plan.trials = counted();
    stopUnpromotable();
}

bool Bracket::wantsTrial() const {
    return counted() < m_plan.trials && training() - m_trainingAway < m_plan.concurrency;
}

bool Bracket::isDone() const {
    return counted() >= m_plan.trials && open() == 0;
}

double Bracket::trialsDone() const {
    const auto closed = static_cast<double>(counted() - open());
    // Under promotion most trials close only at the very end, so their first results count for most of the work.
    return m_config.resumesTrials() ? std::max(closed, static_cast<double>(judged()) / 1.2) : closed;
}

std::set<TrialNumber> Bracket::takeChanged() {
    return std::exchange(m_changed, {});
}

Bracket::Entry Bracket::entryOf(const Candidate& candidate, std::size_t rung) const {
    const auto [value, arrival] = candidate.results[rung];
    // A tie goes behind earlier results under promotion, and ahead of them under stopping.
    return {m_config.rankKey(value), m_config.resumesTrials() ? arrival : -arrival, candidate.number};
}

std::int64_t Bracket::positionOf(const Candidate& candidate) const {
    const std::size_t rung = candidate.results.size() - 1;
    const auto& ranking = m_rungs[rung].ranking;
    return std::ranges::lower_bound(ranking, entryOf(candidate, rung)) - ranking.begin();
}

/// How many of the rung's results so far may go on.
std::int64_t Bracket::places(std::size_t rung) const {
    const auto survivors = survivorsOf(std::ssize(m_rungs[rung].ranking), m_config.divisor);
    return m_config.resumesTrials() ? survivors : std::max<std::int64_t>(1, survivors);
}

Message Bracket::reason(std::string code, const Candidate& candidate) const {
    const std::size_t rung = candidate.results.size() - 1;
    const auto& ranking = m_rungs[rung].ranking;
    Json args{{"rung", rung + 1},     {"length", m_plan.rungs[rung]}, {"rank", positionOf(candidate) + 1},
              {"of", ranking.size()}, {"places", places(rung)},       {"value", candidate.results[rung].value},
              {"cutoff", nullptr}};
    if (places(rung) > 0) {
        args["cutoff"] = m_candidates.at(ranking[places(rung) - 1].number).results[rung].value;
    }
    return {std::move(code), std::move(args)};
}

std::int64_t Bracket::training() const {
    return std::transform_reduce(m_rungs.begin(), m_rungs.end(), std::int64_t{0}, std::plus{},
                                 [](const Rung& rung) { return rung.training; });
}

std::int64_t Bracket::open() const {
    return std::transform_reduce(m_rungs.begin(), m_rungs.end(), training(), std::plus{},
                                 [](const Rung& rung) { return std::ssize(rung.waiting); });
}

/// Trials that use up the quota. Invalid ones are replaced, except where there is nothing else to draw.
std::int64_t Bracket::counted() const {
    return std::ssize(m_candidates) - (m_config.hasFixedSettings() ? 0 : m_invalid);
}

void Bracket::enter(const Candidate& candidate) {
    if (candidate.standing == Training) {
        ++m_rungs.at(candidate.results.size()).training;
        m_trainingAway += m_away.contains(candidate.number) ? 1 : 0;
    } else if (candidate.standing == Waiting) {
        m_rungs.at(candidate.results.size() - 1).waiting.insert(candidate.number);
    } else if (candidate.standing == Invalid) {
        ++m_invalid;
        m_refused += candidate.reason ? 0 : 1;
    }
}

void Bracket::leave(const Candidate& candidate) {
    if (candidate.standing == Training) {
        --m_rungs[candidate.results.size()].training;
        m_trainingAway -= m_away.contains(candidate.number) ? 1 : 0;
    } else if (candidate.standing == Waiting) {
        m_rungs[candidate.results.size() - 1].waiting.erase(candidate.number);
    }
}

void Bracket::unrank(const Candidate& candidate) {
    for (std::size_t rung = 0; rung < candidate.results.size(); ++rung) {
        std::erase(m_rungs[rung].ranking, entryOf(candidate, rung));
    }
}

void Bracket::settle(Candidate& candidate, Candidate::Standing standing, Message why) {
    candidate.standing = standing;
    candidate.reason = std::move(why);
    enter(candidate);
    m_changed.insert(candidate.number);
}

void Bracket::record(Candidate& candidate, double value) {
    const std::size_t rung = candidate.results.size();
    candidate.results.push_back({value, ++m_arrivals});
    auto& ranking = m_rungs[rung].ranking;
    ranking.insert(ranking.begin() + positionOf(candidate), entryOf(candidate, rung));
    m_changed.insert(candidate.number);
}

void Bracket::promote(Candidate& candidate) {
    const bool hasPlace = positionOf(candidate) < places(candidate.results.size() - 1);
    leave(candidate);
    settle(candidate, Training,
           m_plan.cuts && hasPlace ? reason("search.promoted", candidate) : Message{"search.lengthened"});
}

/// At most one promotion for each result: the newcomer, or whoever holds a place that the newcomer has just created.
void Bracket::promoteAfter(const Candidate& newcomer) {
    const std::size_t rung = newcomer.results.size() - 1;
    if (!m_config.resumesTrials() || !m_plan.cuts || rung + 1 == m_rungs.size()) {
        return;
    }
    const auto& ranking = m_rungs[rung].ranking;
    TrialNumber picked = newcomer.number;
    if (positionOf(newcomer) >= places(rung)) {
        if (places(rung) == survivorsOf(std::ssize(ranking) - 1, m_config.divisor)) {
            return;
        }
        picked = ranking[places(rung) - 1].number;
    }
    Candidate& candidate = m_candidates.at(picked);
    if (candidate.standing == Training || candidate.results.size() > rung + 1) {
        return;
    }
    // A trial that was closed for want of further results has a new chance once the search has grown.
    if (candidate.standing != Withdrawn && std::isfinite(candidate.results[rung].value)) {
        promote(candidate);
    } else {
        // The trial cannot train, but its place still counts towards the promotions of the rung above.
        record(candidate, noResult);
        promoteAfter(candidate);
    }
}

/// A waiting trial is closed only when no result can still arrive at its rung.
void Bracket::stopUnpromotable() {
    if (counted() < m_plan.trials) {
        return;
    }
    for (std::size_t rung = 0; rung < m_rungs.size() && m_rungs[rung].training == 0; ++rung) {
        for (const TrialNumber number : std::exchange(m_rungs[rung].waiting, {})) {
            Candidate& candidate = m_candidates.at(number);
            settle(candidate, Stopped, reason(places(rung) == 0 ? "search.no_places" : "search.stopped", candidate));
        }
    }
}

} // namespace thresher
