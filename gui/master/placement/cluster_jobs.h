#pragma once

#include "gui/master/away/agent_presence.h"
#include "gui/master/placement/capacity.h"

namespace thresher {

/// Decides which jobs each cluster should have. The agent of a job is called a pilot.
class ClusterJobs {
public:
    ClusterJobs(Surroundings& surroundings, Fleet& fleet, ExperimentCatalog& experiments, AgentPresence& presence,
                const Capacity& capacity)
        : m_surroundings(surroundings), m_fleet(fleet), m_experiments(experiments), m_presence(presence),
          m_capacity(capacity) {}

    void onReport(const std::string& cluster, const wire::JobsReport& report);
    /// Tells each cluster which of its jobs are of use. Unless `isPlacing`, only those with runs are.
    void orderJobs(bool isPlacing);
    /// Readdresses the outbox's messages for pilots to their login nodes.
    void relayLetters();
    void removeSurplusPilots(const std::string& cluster);

private:
    /// The pilots that would get a trial if their jobs ran.
    [[nodiscard]] std::set<std::string> pilotsWorthStarting(bool isPlacing);

    Surroundings& m_surroundings;
    Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
    AgentPresence& m_presence;
    const Capacity& m_capacity;
};

} // namespace thresher
