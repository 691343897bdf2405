#pragma once

#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/fleet/fleet.h"

namespace thresher {

/// What each agent could run of each experiment that needs away plans.
using AwayOffers = std::map<ExperimentId, TrialLeases::Offers>;

/// Sends each agent the changes to its away plan, by which it carries searches on while there is no master.
class PlanSupplier {
public:
    PlanSupplier(Surroundings& surroundings, const Fleet& fleet, ExperimentCatalog& experiments)
        : m_surroundings(surroundings), m_fleet(fleet), m_experiments(experiments) {}

    /// To be called once for each commit, before the searches are flushed.
    void supply(const AwayOffers& offers);
    void onPlanHeld(const std::string& agent, std::int64_t version);
    /// The agent gets a whole plan when it returns.
    void onDisconnected(const std::string& agent) { m_setups.erase(agent); }

private:
    Surroundings& m_surroundings;
    const Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
    /// What each connected agent was last told. One that is absent here is due a whole plan.
    std::map<std::string, away::Setup> m_setups;
};

} // namespace thresher
