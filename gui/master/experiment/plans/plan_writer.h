#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/experiment/life/checkpoint_retention.h"
#include "gui/master/experiment/life/search_limits.h"
#include "gui/master/experiment/runs/host_demands.h"
#include "gui/master/experiment/runs/run_specs.h"
#include "gui/master/experiment/state/live_runs.h"
#include "gui/master/experiment/state/stored_experiment.h"
#include "gui/master/experiment/state/trial_leases.h"
#include "gui/master/experiment/state/trial_table.h"
#include "searcher/engine/away_plan.h"
#include "searcher/engine/trial_engine.h"

namespace thresher {

/// Writes the changes to an agent's away plan for one experiment.
class PlanWriter {
public:
    PlanWriter(const CheckpointLedger& checkpoints, const TrialEngine& engine, const TrialLeases& leases,
               const StoredExperiment& experiment, const LiveRuns& live, TrialTable& trials,
               const CheckpointRetention& retention, const SearchLimits& limits, const HostDemands& demands,
               const RunSpecs& specs)
        : m_checkpoints(checkpoints), m_engine(engine), m_leases(leases), m_experiment(experiment), m_live(live),
          m_trials(trials), m_retention(retention), m_limits(limits), m_demands(demands), m_specs(specs) {}

    /// What the agent has yet to be told, which its account then counts as told; nothing if it is up to date.
    /// Without `tellsResultsAtOnce`, other agents' results wait for a change that is due anyway.
    std::optional<away::Change> changeFor(const std::string& agent, TrialLeases::Account& account,
                                          const TrialLeases::Offer& offer, bool tellsResultsAtOnce);
    [[nodiscard]] away::HeldTrial heldTrialOf(const Trial& trial) const;

private:
    [[nodiscard]] away::Terms termsFor(const std::string& agent, const TrialLeases::Offer& offer) const;
    [[nodiscard]] away::HeldRun heldRunOf(const Run& run) const;

    const CheckpointLedger& m_checkpoints;
    const TrialEngine& m_engine;
    const TrialLeases& m_leases;
    const StoredExperiment& m_experiment;
    const LiveRuns& m_live;
    TrialTable& m_trials;
    const CheckpointRetention& m_retention;
    const SearchLimits& m_limits;
    const HostDemands& m_demands;
    const RunSpecs& m_specs;
};

} // namespace thresher
