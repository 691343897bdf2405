#include "gui/master/experiment/life/search_limits.h"

#include <algorithm>
#include <cmath>

namespace thresher {

Message SearchLimits::limitReached(const SearcherConfig& searcher) const {
    if (const Trial* trial = trialAtTarget(searcher)) {
        return {"experiment.target_met", {{"trial", trial->id}, {"value", trial->score()}}};
    }
    const Budget budget = budgetOf(searcher);
    const auto limit = budget.spent(m_surroundings.now(), budget.slotMillis ? slotMillis() : 0);
    if (limit == Budget::Limit::Hours) {
        return {"experiment.budget_hours", {{"hours", *searcher.budgetHours}}};
    }
    if (limit == Budget::Limit::GpuHours) {
        return {"experiment.budget_gpu_hours", {{"hours", *searcher.budgetGpuHours}}};
    }
    return {};
}

Millis SearchLimits::slotMillis() const {
    Millis millis = m_experiment->slotMillis;
    for (const auto& [id, live] : m_live.all()) {
        if (const Run* run = live.occupant(); run != nullptr && !run->isStaging()) {
            millis += slotMillisOf(m_engine.config(), m_surroundings.now() - run->started);
        }
    }
    return millis;
}

std::optional<Millis> SearchLimits::slotMillisFor(const std::string& agent) const {
    const std::optional<Millis> whole = budgetOf(m_engine.config().searcher).slotMillis;
    if (!whole) {
        return std::nullopt;
    }
    int runs = 0;
    for (const auto& [name, account] : m_leases.accounts()) {
        runs += account.isConnected ? account.toldRuns : account.possibleRuns;
    }
    return (*whole - m_experiment->slotMillis) * std::max(1, m_leases.accounts().at(agent).toldRuns) /
           std::max(1, runs);
}

Budget SearchLimits::budgetOf(const SearcherConfig& searcher) const {
    const Millis now = m_surroundings.now();
    const Millis activeUntil = m_experiment->idleSince.value_or(m_experiment->ended > 0 ? m_experiment->ended : now);
    return Budget::of(searcher, now, activeUntil - m_experiment->created - m_experiment->idleMillis);
}

const Trial* SearchLimits::trialAtTarget(const SearcherConfig& searcher) const {
    if (!searcher.target) {
        return nullptr;
    }
    const bool isPresentTarget = searcher.target == m_engine.config().searcher.target;
    for (const auto& [rank, id] : m_trials.index().ranking()) {
        const Trial& trial = m_trials.at(id);
        // The trials that meet the present target rank first. Another target may be met by any trial.
        if (isPresentTarget && trial.reach != INT64_MAX) {
            break;
        }
        if (searcher.meetsTarget(trial.score().value_or(NAN)) &&
            (!trial.seeds || trial.seeds->count == searcher.repeats)) {
            return &trial;
        }
    }
    return nullptr;
}

} // namespace thresher
