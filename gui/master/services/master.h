#pragma once

#include "gui/master/placement/placer.h"
#include "gui/master/services/routes.h"
#include "gui/master/store/store.h"

namespace thresher {

/// The master's decisions: requests and agents' messages in, an Outbox out. It opens no socket and reads no clock of
/// its own, and one thread owns it. This class holds the parts, passes each event to the right one, and sets the order
/// of a commit.
class Master {
public:
    /// Loads whatever the store holds.
    explicit Master(Surroundings& surroundings, HostProcess host = {});
    Master(const Master&) = delete;
    Master& operator=(const Master&) = delete;

    /// The answer comes in an Outbox, or from the host's side thread. After StoreError or StateInDoubt, this Master
    /// must not be used again.
    void onRequest(const Caller& caller, api::Request request) { routeRequest(m_services, caller, request); }
    void onMessage(const std::string& agent, const wire::ToMaster& message);
    /// Silence is not failure: the agent's runs stay as they are.
    void onDisconnected(const std::string& agent, const Message& reason) { m_presence.onDisconnected(agent, reason); }
    /// `activity` says what is being done to connect.
    void onActivity(const std::string& agent, const Message& activity) { m_fleet.onActivity(agent, activity); }
    void onFitted(const sampling::Fitted& fitted);

    /// For a master that follows one which could not write. It starts no run and stores no journal, and of the requests
    /// that write it takes only those that free room. Call it before the first event.
    void awaitRoom(const Message& whyDiskFull);
    /// For a workspace that is a copy. From now on the master only answers what reads: it stores nothing, and has
    /// nothing to say to any agent or webhook. Call it before the first event, or just after a commit.
    void standAside(const Message& whyCopy);
    /// The agents to keep a link to.
    [[nodiscard]] const std::map<std::string, FleetAgent>& agentsToReach() const;
    [[nodiscard]] bool hasYielded() const { return m_host.hasYielded(); }
    [[nodiscard]] bool isCopy() const { return static_cast<bool>(m_host.whyCopy); }

    /// Places trials, commits, and gives what may now be sent.
    Outbox commit();

    /// For a shutdown, which stops placing and evicts the local runs.
    Placer& placer() { return m_placer; }
    [[nodiscard]] const ExperimentCatalog& experiments() const { return m_experiments; }
    [[nodiscard]] const Fleet& fleet() const { return m_fleet; }

private:
    void commitUnlessTrickle();
    void onBucketResult(const std::string& agent, const wire::BucketResult& result);

    Surroundings& m_surroundings;
    HostProcess m_host;

    CheckpointLedger m_checkpoints{m_surroundings};
    Fleet m_fleet{m_surroundings};
    Transfers m_transfers{m_surroundings, m_checkpoints, m_fleet};
    Registry m_registry{m_surroundings, m_checkpoints};
    ExperimentCatalog m_experiments{m_surroundings, m_checkpoints};

    PlanSupplier m_plans{m_surroundings, m_fleet, m_experiments};
    AgentPresence m_presence{m_surroundings, m_checkpoints, m_fleet, m_transfers, m_experiments, m_plans};
    Successions m_successions{m_checkpoints, m_experiments};
    Capacity m_capacity{m_checkpoints, m_fleet, m_transfers, m_experiments, m_successions};
    Placer m_placer{m_checkpoints, m_fleet, m_transfers, m_experiments, m_capacity};
    MachineOrders m_machineOrders{m_fleet, m_experiments, m_presence, m_capacity};

    AccessControl m_access{m_surroundings.store.database(), m_checkpoints, m_registry, m_experiments};
    ExperimentService m_experimentService{m_host, m_checkpoints, m_experiments};
    SubmissionService m_submissionService{m_surroundings, m_host, m_checkpoints, m_fleet, m_experiments, m_capacity};
    TrialService m_trialService{m_surroundings, m_experiments};
    CheckpointService m_checkpointService{m_surroundings, m_host, m_checkpoints, m_transfers, m_experiments};
    ModelService m_modelService{m_registry, m_experiments};
    AgentService m_agentService{m_surroundings, m_host,     m_checkpoints, m_fleet,        m_transfers,
                                m_experiments,  m_presence, m_capacity,    m_machineOrders};
    PeopleService m_peopleService{m_surroundings};
    WorkspaceService m_workspaceService{m_surroundings, m_host, m_experiments, m_agentService};
    ViewService m_viewService{m_surroundings};
    Services m_services{m_surroundings,
                        m_host,
                        m_access,
                        {m_experimentService, m_submissionService, m_trialService, m_checkpointService, m_modelService,
                         m_agentService, m_peopleService, m_workspaceService, m_viewService}};
};

} // namespace thresher
