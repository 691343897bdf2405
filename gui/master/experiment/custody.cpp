#include "gui/master/experiment/custody.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <cmath>

namespace thresher {
namespace {

Custody::RunCount countOn(const Custody::RunCounts& counts, const std::string& agent) {
    const auto found = counts.find(agent);
    return found == counts.end() ? Custody::RunCount{} : found->second;
}

} // namespace

Custody::Custody(ExperimentId experiment, std::int64_t repeats, Surroundings& surroundings, BracketOf bracketOf)
    : m_experiment(experiment), m_repeats(repeats), m_surroundings(surroundings), m_bracketOf(std::move(bracketOf)) {
    for (const auto& [number, bracket, agent] : surroundings.store.holdings(experiment)) {
        m_keepers[number] = agent;
        m_accounts[agent].started.insert(number);
        m_changed.insert(number);
    }
    for (const auto& [agent, runs] : surroundings.store.runShares(experiment)) {
        m_accounts[agent].granted = runs;
    }
}

const std::string& Custody::keeperOf(TrialNumber number) const {
    static const std::string nobody;
    const auto found = m_keepers.find(number);
    return found == m_keepers.end() ? nobody : found->second;
}

bool Custody::isAway(TrialNumber number) const {
    return m_keepers.contains(number) && !m_accounts.at(keeperOf(number)).isConnected;
}

std::vector<std::string> Custody::agentsAtWork(bool areConnected) const {
    std::vector<std::string> names;
    for (const auto& [agent, account] : m_accounts) {
        if (account.isConnected == areConnected && account.granted > 0 && account.holdsAny()) {
            names.push_back(agent);
        }
    }
    return names;
}

void Custody::onConnected(const std::string& agent) {
    if (const auto found = m_accounts.find(agent); found != m_accounts.end()) {
        Account& account = found->second;
        account.isConnected = true;
        account.told = account.granted;
        account.toldIn = m_surroundings.planVersion;
        m_changed.insert(account.started.begin(), account.started.end());
    }
}

void Custody::onDisconnected(const std::string& agent, bool isGivenUp) {
    const auto found = m_accounts.find(agent);
    if (found == m_accounts.end()) {
        return;
    }
    // As after a restart. All is looked at again when it returns.
    Account before = std::exchange(found->second, {.granted = found->second.granted});
    std::set<TrialNumber>& held = found->second.started = std::move(before.started);
    held.merge(before.unstarted);
    for (const auto& [number, version] : before.recalls) {
        held.insert(number);
    }
    m_changed.insert(held.begin(), held.end());
    if (isGivenUp || before.granted == 0 || held.empty()) {
        for (const TrialNumber number : held) {
            assign(number, {});
        }
        grant(agent, 0);
        m_accounts.erase(found);
    }
}

void Custody::onPlanHeld(const std::string& agent, std::int64_t version) {
    const auto found = m_accounts.find(agent);
    if (found == m_accounts.end() || !found->second.isConnected) {
        return;
    }
    Account& account = found->second;
    if (version >= account.toldIn) {
        grant(agent, account.told);
    }
    std::erase_if(account.recalls, [&](const auto& recall) {
        if (recall.second <= version) {
            assign(recall.first, {});
            m_changed.insert(recall.first);
        }
        return recall.second <= version;
    });
}

void Custody::keep(TrialNumber number, const std::string& agent) {
    // Only a restored workspace can find a trial with somebody other than its keeper.
    if (const std::string other = keeperOf(number); !other.empty() && other != agent) {
        recall(number);
        m_accounts.at(other).started.erase(number);
        m_accounts.at(other).recalls.erase(number);
    }
    Account& account = m_accounts.try_emplace(agent, Account{.isConnected = true}).first->second;
    m_loose.erase(number);
    account.unstarted.erase(number);
    account.recalls.erase(number);
    if (account.started.insert(number).second) {
        account.news.insert(number);
    }
    assign(number, agent);
}

void Custody::offer(TrialNumber number) {
    if (!m_keepers.contains(number)) {
        m_loose.insert(number);
    } else if (Account& account = m_accounts.at(keeperOf(number));
               account.isConnected && account.started.erase(number) > 0) {
        account.unstarted.insert(number);
    }
}

void Custody::recall(TrialNumber number) {
    m_loose.erase(number);
    if (m_keepers.contains(number) && !isAway(number)) {
        Account& account = m_accounts.at(keeperOf(number));
        if (account.started.erase(number) + account.unstarted.erase(number) > 0) {
            account.recalls[number] = m_surroundings.planVersion;
            account.news.insert(number);
        }
    }
}

void Custody::deal(const Offers& offers, const RunCounts& counts, std::optional<int> mostRuns) {
    const std::map<std::string, int> fair = fairRuns(offers, counts, mostRuns);
    std::map<std::string, double> weights;
    for (const auto& [agent, offer] : offers) {
        if (fair.at(agent) == 0 && !m_accounts.contains(agent)) {
            continue;
        }
        Account& account = m_accounts.try_emplace(agent, Account{.isConnected = true}).first->second;
        const int room = mostRuns ? std::max(0, *mostRuns - runsElsewhere(agent, counts)) : INT32_MAX;
        if (const int runs = std::min(fair.at(agent), room); std::exchange(account.told, runs) != runs) {
            account.toldIn = m_surroundings.planVersion;
            account.hasNewAllowance = true;
        }
        // One that holds nothing can do nothing, whatever it was told before.
        grant(agent, account.holdsAny() ? std::max(account.granted, account.told) : account.told);
        // One whose GPUs are all taken still gets a little, for when they come free.
        weights[agent] = std::min<double>(fair.at(agent), std::max<double>(offer.presentCapacity, 0.125));
    }
    dealUnstarted(weights);
}

bool Custody::hasRoom(const std::string& agent, const RunCounts& counts, int mostRuns) const {
    return runsElsewhere(agent, counts) + countOn(counts, agent).launched < mostRuns;
}

int Custody::unseenRuns(const RunCounts& counts) const {
    int runs = 0;
    for (const auto& [agent, account] : m_accounts) {
        runs += account.isConnected ? 0 : std::max(0, account.granted - countOn(counts, agent).launched);
    }
    return runs;
}

void Custody::assign(TrialNumber number, const std::string& agent) {
    if (keeperOf(number) == agent) {
        return;
    }
    m_surroundings.store.save(m_experiment, Holding{number, agent.empty() ? 0 : m_bracketOf(number), agent});
    if (agent.empty()) {
        m_keepers.erase(number);
    } else {
        m_keepers[number] = agent;
    }
}

void Custody::grant(const std::string& agent, int runs) {
    if (std::exchange(m_accounts.at(agent).granted, runs) != runs) {
        m_surroundings.store.saveRunShare(m_experiment, agent, runs);
    }
}

int Custody::runsElsewhere(const std::string& agent, const RunCounts& counts) const {
    int runs = 0;
    for (const auto& [other, count] : counts) {
        runs += other == agent ? 0 : count.launched;
    }
    for (const auto& [other, account] : m_accounts) {
        runs += other == agent ? 0 : std::max(0, account.granted - countOn(counts, other).launched);
    }
    return runs;
}

/// Each has at least the runs that it is busy with. The rest go one by one to whoever has the fewest for its size.
std::map<std::string, int> Custody::fairRuns(const Offers& offers, const RunCounts& counts,
                                             std::optional<int> mostRuns) const {
    std::map<std::string, int> runs;
    for (const auto& [agent, offer] : offers) {
        const auto [launched, staging] = countOn(counts, agent);
        runs[agent] = mostRuns ? std::min(offer.capacity, launched + staging) : offer.capacity;
    }
    int spare = mostRuns.value_or(0) - unseenRuns(counts);
    for (const auto& [agent, count] : counts) {
        spare -= count.launched + count.staging;
    }
    const auto load = [&](const Offers::value_type& one) {
        return runs[one.first] < one.second.capacity
                   ? (runs[one.first] + 1.0) / std::max<double>(one.second.presentCapacity, 0.125)
                   : INFINITY;
    };
    for (; spare > 0 && !offers.empty(); --spare) {
        const auto& neediest = *std::ranges::min_element(offers, {}, load);
        if (std::isinf(load(neediest))) {
            break;
        }
        ++runs[neediest.first];
    }
    return runs;
}

void Custody::dealUnstarted(const std::map<std::string, double>& weights) {
    auto pool = static_cast<double>(m_loose.size());
    double allWeights = 0;
    for (const auto& [agent, weight] : weights) {
        pool += static_cast<double>(m_accounts.at(agent).unstarted.size());
        allWeights += weight;
    }
    for (const auto& [agent, weight] : weights) {
        const std::set<TrialNumber>& held = m_accounts.at(agent).unstarted;
        const double due = weight > 0 ? std::ceil(pool * weight / allWeights) : 0;
        // Some slack, or every start would move one.
        const bool hasTooMany =
            static_cast<double>(held.size()) > (1.1 * due) + (weight > 0 ? static_cast<double>(m_repeats - 1) : 0);
        for (std::int64_t setting = -1;
             hasTooMany && !held.empty() &&
             (static_cast<double>(held.size()) > due || *held.rbegin() / m_repeats == setting);) {
            setting = *held.rbegin() / m_repeats;
            recall(*held.rbegin());
        }
    }
    const auto load = [&](const std::pair<const std::string, double>& one) {
        const auto held = std::ssize(m_accounts.at(one.first).unstarted);
        return one.second > 0 && held < mostLotsPerAgent ? static_cast<double>(held + 1) / one.second : INFINITY;
    };
    std::set<std::pair<double, std::string>> byNeed;
    for (const auto& one : weights) {
        if (!m_loose.empty()) {
            byNeed.emplace(load(one), one.first);
        }
    }
    while (!m_loose.empty() && !byNeed.empty() && !std::isinf(byNeed.begin()->first)) {
        const std::string neediest = byNeed.extract(byNeed.begin()).value().second;
        for (const auto setting = *m_loose.begin() / m_repeats;
             !m_loose.empty() && *m_loose.begin() / m_repeats == setting;) {
            const TrialNumber number = m_loose.extract(m_loose.begin()).value();
            m_accounts.at(neediest).unstarted.insert(number);
            m_accounts.at(neediest).news.insert(number);
            assign(number, neediest);
        }
        byNeed.emplace(load(*weights.find(neediest)), neediest);
    }
}

} // namespace thresher
