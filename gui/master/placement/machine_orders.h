#pragma once

#include "gui/master/away/agent_presence.h"
#include "gui/master/placement/capacity.h"

namespace thresher {

/// Decides which of the providers' agents are worth a machine, and gives up those that no provider has a place for.
class MachineOrders {
public:
    MachineOrders(Fleet& fleet, ExperimentCatalog& experiments, AgentPresence& presence, const Capacity& capacity)
        : m_fleet(fleet), m_experiments(experiments), m_presence(presence), m_capacity(capacity) {}

    void onReport(const std::string& provider, const wire::ToMaster& report);
    /// Tells each provider which of its agents are of use. Unless `isPlacing`, only those with runs are.
    void order(bool isPlacing);
    /// Gives up the provider's surplus agents that have no machine and hold nothing.
    void removeSurplus(const std::string& provider);

private:
    /// The agents that have a trial, or would get one if all machines ran.
    [[nodiscard]] std::set<std::string> usefulAgents(bool isPlacing);

    Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
    AgentPresence& m_presence;
    const Capacity& m_capacity;
};

} // namespace thresher
