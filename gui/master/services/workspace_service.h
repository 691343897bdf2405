#pragma once

#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/services/agent_service.h"
#include "gui/master/services/host_process.h"

namespace thresher {

/// Answers the requests about the workspace and its master as a whole.
class WorkspaceService {
public:
    WorkspaceService(Surroundings& surroundings, const HostProcess& host, ExperimentCatalog& experiments,
                     const AgentService& agents)
        : m_surroundings(surroundings), m_host(host), m_experiments(experiments), m_agents(agents) {}

    [[nodiscard]] api::Changes subscribe(const Caller& caller, const api::Subscribe& request) const;
    [[nodiscard]] api::FileChunk masterLog(const api::GetMasterLog& request) const;
    api::ExperimentView importParcel(const Caller& caller, const api::ImportParcel& request);
    api::Done shutDown(const Caller& caller, const api::Shutdown& request);

private:
    Surroundings& m_surroundings;
    const HostProcess& m_host;
    ExperimentCatalog& m_experiments;
    const AgentService& m_agents;
};

} // namespace thresher
