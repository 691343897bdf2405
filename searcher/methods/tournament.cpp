#include "searcher/methods/tournament.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace thresher {

Tournament::Tournament(const SearcherConfig& config, std::vector<BracketPlan> plans,
                       const std::vector<Candidate>& stored, Scope scope, std::int64_t mostSettings)
    : m_scope(scope), m_isGrid(config.coversGrid()), m_mostSettings(scope == Scope::Whole ? mostSettings : INT64_MAX) {
    for (BracketPlan& plan : plans) {
        m_quota += plan.trials;
        if (scope == Scope::Share) {
            plan.trials = INT32_MAX;
            plan.concurrency = 0;
        }
        m_brackets.emplace_back(config, std::move(plan));
    }
    m_lots.resize(m_brackets.size());
    for (const Candidate& candidate : stored) {
        m_bracketOf[candidate.number] = candidate.bracket;
        m_brackets.at(candidate.bracket).admit(candidate);
    }
    if (isEntryClosed()) {
        m_hasGivenUp = gaveUpDrawing();
        std::ranges::for_each(m_brackets, &Bracket::closeEntry);
    }
}

Tournament::Changes Tournament::start() {
    return refill();
}

Tournament::Changes Tournament::report(TrialNumber number, std::int64_t length, double value) {
    const Candidate& setting = candidate(number);
    const std::vector<std::int64_t>& rungs = bracketOf(number).plan().rungs;
    while (setting.standing == Candidate::Standing::Training && rungs[setting.results.size()] <= length) {
        bracketOf(number).judge(number, value);
    }
    return refill();
}

Tournament::Changes Tournament::withdraw(TrialNumber number) {
    if (candidate(number).isOpen()) {
        bracketOf(number).withdraw(number);
    }
    return refill();
}

Tournament::Changes Tournament::invalidate(TrialNumber number, Message why) {
    if (candidate(number).isOpen()) {
        // A setting that is dropped has taken no point of the space.
        m_mostSettings += why && m_mostSettings < INT64_MAX ? 1 : 0;
        bracketOf(number).invalidate(number, std::move(why));
    }
    return refill();
}

Tournament::Changes Tournament::revive(TrialNumber number, bool isSpared) {
    bracketOf(number).revive(number, isSpared);
    return refill();
}

TrialNumber Tournament::addByHand() {
    // The lower numbers stand for the points of a grid, or for start points.
    TrialNumber number = m_quota;
    while (isInUse(number)) {
        ++number;
    }
    m_bracketOf[number] = m_brackets.size() - 1;
    m_brackets.back().admit({.number = number, .bracket = static_cast<int>(m_brackets.size()) - 1});
    m_mostSettings += m_mostSettings < INT64_MAX ? 1 : 0;
    return number;
}

std::vector<Lot> Tournament::nameLots(std::int64_t most) {
    // The brackets take turns, so that any part of the lots has some of each.
    const auto lag = [&](std::size_t index) {
        return static_cast<double>(unnamed(index)) / static_cast<double>(1 + m_brackets[index].plan().trials);
    };
    std::vector<Lot> named;
    while (std::ssize(m_bracketOfLot) < std::min(most, room())) {
        const std::size_t index = std::ranges::max(std::views::iota(std::size_t{0}, m_brackets.size() - 1), {}, lag);
        if (unnamed(index) <= 0) {
            break;
        }
        addLot(named.emplace_back(unusedNumber(), static_cast<std::int64_t>(index)));
    }
    return named;
}

void Tournament::addLot(const Lot& lot) {
    m_lots.at(lot.bracket).here.insert(lot.number);
    m_bracketOfLot[lot.number] = lot.bracket;
}

void Tournament::setAway(TrialNumber number, bool isAway) {
    const std::int64_t index = bracketIndexOf(number);
    if (isDrawn(number)) {
        m_brackets[index].setAway(number, isAway);
    } else {
        (isAway ? m_lots[index].here : m_lots[index].away).erase(number);
        (isAway ? m_lots[index].away : m_lots[index].here).insert(number);
    }
}

Tournament::Changes Tournament::adopt(const std::vector<Candidate>& candidates) {
    for (Candidate candidate : candidates) {
        closeLot(candidate.number);
        const std::size_t index = m_bracketOf.try_emplace(candidate.number, candidate.bracket).first->second;
        // They differ only after a restore, when the trial may have been drawn twice.
        if (std::cmp_equal(index, candidate.bracket)) {
            m_brackets.at(index).adopt(std::move(candidate));
        }
    }
    if (m_scope == Scope::Whole) {
        std::ranges::for_each(m_brackets, &Bracket::promoteThoseDue);
    }
    return refill();
}

std::int64_t Tournament::bracketIndexOf(TrialNumber number) const {
    return static_cast<std::int64_t>((isDrawn(number) ? m_bracketOf : m_bracketOfLot).at(number));
}

const Candidate& Tournament::candidate(TrialNumber number) const {
    return m_brackets[m_bracketOf.at(number)].candidate(number);
}

std::int64_t Tournament::planned() const {
    // A search that was closed early still shows how far it has come.
    const std::int64_t whole = m_quota + m_brackets.back().size();
    const std::int64_t invalid = std::transform_reduce(m_brackets.begin(), m_brackets.end(), std::int64_t{0},
                                                       std::plus{}, std::mem_fn(&Bracket::invalid));
    return m_mostSettings >= std::ssize(m_bracketOf) && m_mostSettings > m_brackets.back().size()
               ? std::clamp<std::int64_t>(m_mostSettings - invalid, 1, whole)
               : whole;
}

bool Tournament::isDone() const {
    return std::ranges::all_of(m_brackets, &Bracket::isDone);
}

bool Tournament::gaveUpDrawing() const {
    constexpr std::int64_t invalidDrawsPerValid = 100;
    std::int64_t invalid = 0;
    std::int64_t valid = 0;
    for (const Bracket& bracket : m_brackets) {
        invalid += bracket.refused();
        valid += bracket.judged();
    }
    return m_scope == Scope::Whole && !m_isGrid && (m_hasGivenUp || invalid >= invalidDrawsPerValid * (valid + 1));
}

double Tournament::settingsDone() const {
    return std::transform_reduce(m_brackets.begin(), m_brackets.end(), 0.0, std::plus{},
                                 std::mem_fn(&Bracket::trialsDone));
}

Tournament::Changes Tournament::refill() {
    m_hasGivenUp = gaveUpDrawing();
    const std::int64_t away = std::transform_reduce(m_lots.begin(), m_lots.end(), std::int64_t{0}, std::plus{},
                                                    [](const Lots& lots) { return std::ssize(lots.away); });
    std::set<TrialNumber> changed;
    for (std::size_t index = 0; index < m_brackets.size() && !m_hasGivenUp; ++index) {
        Bracket& bracket = m_brackets[index];
        const std::set<TrialNumber>& lots = m_lots[index].here;
        while (bracket.wantsTrial() && room() > away && (!lots.empty() || unnamed(index) > 0)) {
            const TrialNumber number = lots.empty() ? unusedNumber() : *lots.begin();
            closeLot(number);
            m_bracketOf[number] = index;
            bracket.admit({.number = number, .bracket = static_cast<int>(index)});
            changed.insert(number);
        }
    }
    for (Bracket& bracket : m_brackets) {
        if (m_hasGivenUp || room() <= 0) {
            bracket.closeEntry();
        }
        changed.merge(bracket.takeChanged());
    }
    return {changed.begin(), changed.end()};
}

TrialNumber Tournament::unusedNumber() {
    while (isInUse(m_firstUnused)) {
        ++m_firstUnused;
    }
    return m_firstUnused;
}

void Tournament::closeLot(TrialNumber number) {
    if (const auto lot = m_bracketOfLot.extract(number)) {
        m_lots[lot.mapped()].here.erase(number);
        m_lots[lot.mapped()].away.erase(number);
    }
}

std::int64_t Tournament::unnamed(std::size_t bracket) const {
    return m_brackets[bracket].undrawn() - std::ssize(m_lots[bracket].here) - std::ssize(m_lots[bracket].away);
}

} // namespace thresher
