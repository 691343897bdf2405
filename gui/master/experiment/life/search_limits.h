#pragma once

#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/budget.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// What a search has spent, and whether it has reached a budget or its target.
class SearchLimits {
public:
    SearchLimits(const Surroundings& surroundings, const TrialEngine& engine, const TrialLeases& leases,
                 const StoredExperiment& experiment, const LiveRuns& live, const TrialTable& trials)
        : m_surroundings(surroundings), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live),
          m_trials(trials) {}

    /// Why a search with that config would have to stop now; empty if it need not.
    [[nodiscard]] Message limitReached(const SearcherConfig& searcher) const;
    /// With the runs that are under way.
    [[nodiscard]] Millis slotMillis() const;
    /// For an agent's plan.
    [[nodiscard]] std::optional<Millis> deadline() const { return budgetOf(m_engine.config().searcher).deadline; }
    /// The agent's share of the slot time that is left, which follows its share of the runs.
    [[nodiscard]] std::optional<Millis> slotMillisFor(const std::string& agent) const;

private:
    [[nodiscard]] Budget budgetOf(const SearcherConfig& searcher) const;
    /// Null if no trial meets it.
    [[nodiscard]] const Trial* trialAtTarget(const SearcherConfig& searcher) const;

    const Surroundings& m_surroundings;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    const TrialTable& m_trials;
};

} // namespace thresher
