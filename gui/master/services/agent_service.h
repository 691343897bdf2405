#pragma once

#include "gui/master/placement/machine_orders.h"
#include "gui/master/services/host_process.h"

namespace thresher {

/// Answers the requests about agents, and tells subscribers when the list of agents changes.
class AgentService {
public:
    AgentService(Surroundings& surroundings, const HostProcess& host, const CheckpointLedger& checkpoints, Fleet& fleet,
                 Transfers& transfers, ExperimentCatalog& experiments, AgentPresence& presence,
                 const Capacity& capacity, MachineOrders& machineOrders)
        : m_surroundings(surroundings), m_host(host), m_checkpoints(checkpoints), m_fleet(fleet),
          m_transfers(transfers), m_experiments(experiments), m_presence(presence), m_capacity(capacity),
          m_machineOrders(machineOrders) {}

    [[nodiscard]] api::Agents list(const api::ListAgents& request) const;
    [[nodiscard]] api::Slots listSlots(const api::ListSlots& request) const;
    [[nodiscard]] api::GpuHistory gpuHistory(const api::GetGpuHistory& request) const;
    api::Done add(const api::AddAgent& request);
    api::AgentView change(const api::ChangeAgent& request);
    api::Done remove(const api::RemoveAgent& request);
    api::Done setCpuSlots(const api::SetCpuSlots& request);
    api::Done answerQuestion(const api::AnswerQuestion& request);

    /// These are answered later, once the user or the agent has answered.
    void askUser(const Caller& caller, const api::AskUser& request);
    void examine(const Caller& caller, const api::ExamineAgent& request);
    void offerTrainer(const Caller& caller, const api::OfferTrainer& request);
    void writeTrainer(const Caller& caller, const api::WriteTrainer& request);

    [[nodiscard]] std::vector<api::AgentView> views() const;
    /// Puts the views into the outbox if they have changed.
    void publishChanges();

private:
    Surroundings& m_surroundings;
    const HostProcess& m_host;
    const CheckpointLedger& m_checkpoints;
    Fleet& m_fleet;
    Transfers& m_transfers;
    ExperimentCatalog& m_experiments;
    AgentPresence& m_presence;
    const Capacity& m_capacity;
    MachineOrders& m_machineOrders;
    std::vector<api::AgentView> m_published;
    Millis m_publishedAt = 0;
};

} // namespace thresher
