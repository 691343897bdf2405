#include "gui/master/experiment/search.h"

#include <cmath>

namespace thresher {
namespace {

Millis millisOfHours(double hours) {
    return std::llround(hours * 3.6e6);
}

} // namespace

void Search::stopAtLimit() {
    // What a user asks of a search that has ended is not bound by what ended it.
    if (m_experiment.state == ExperimentState::Active && !m_experiment.course.isClosed) {
        if (Message limit = limitReached(config().searcher)) {
            stop(ExperimentState::Completed, std::move(limit));
        }
    }
}

Millis Search::activeMillis() const {
    return m_experiment.idleSince.value_or(m_experiment.ended > 0 ? m_experiment.ended : m_surroundings.now()) -
           m_experiment.created - m_experiment.idleMillis;
}

Millis Search::slotMillis() const {
    Millis running = 0;
    for (const auto& [id, live] : m_live) {
        if (const Run* run = live.occupant(); run != nullptr && !run->isStaging) {
            running += std::max<Millis>(0, m_surroundings.now() - run->started);
        }
    }
    return m_experiment.slotMillis + (running * std::max(1, config().slotsPerTrial));
}

Message Search::limitReached(const SearcherConfig& searcher) const {
    for (const auto& [key, id] : m_ranking) {
        const Trial& trial = m_trials.at(id);
        // Those that meet the present target come first. Another may be met by any.
        if (!searcher.target || (searcher.target == config().searcher.target && trial.reach != INT64_MAX)) {
            break;
        }
        if (searcher.meetsTarget(trial.score().value_or(NAN)) &&
            (!trial.seeds || trial.seeds->count == searcher.repeats)) {
            return {"experiment.target_met", {{"trial", id}, {"value", trial.score()}}};
        }
    }
    if (searcher.budgetHours && activeMillis() >= millisOfHours(*searcher.budgetHours)) {
        return {"experiment.budget_hours", {{"hours", *searcher.budgetHours}}};
    }
    if (searcher.budgetGpuHours && slotMillis() >= millisOfHours(*searcher.budgetGpuHours)) {
        return {"experiment.budget_gpu_hours", {{"hours", *searcher.budgetGpuHours}}};
    }
    return {};
}

std::optional<Millis> Search::deadline() const {
    const auto hours = config().searcher.budgetHours;
    return hours ? std::optional(m_surroundings.now() - activeMillis() + millisOfHours(*hours)) : std::nullopt;
}

/// Each agent's share of what is left follows its share of the runs.
std::optional<Millis> Search::slotMillisFor(const std::string& agent) {
    const auto hours = config().searcher.budgetGpuHours;
    if (!hours) {
        return std::nullopt;
    }
    int runs = 0;
    for (const auto& [name, account] : m_custody.accounts()) {
        runs += account.isConnected ? account.told : account.granted;
    }
    return (millisOfHours(*hours) - m_experiment.slotMillis) * std::max(1, m_custody.accounts().at(agent).told) /
           std::max(1, runs);
}

} // namespace thresher
