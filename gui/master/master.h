#pragma once

#include "gui/master/host_slots.h"
#include "gui/master/registry.h"
#include "gui/master/search.h"
#include "gui/master/transfers.h"

namespace thresher {

/// The master's decisions: requests and agents' messages in, an Outbox out. It opens no socket and reads no clock of
/// its own, and one thread owns it. master.cpp takes in agents' messages,
/// master_placement.cpp decides what runs where, and the other master_*.cpp answer clients.
class Master {
public:
    /// Takes up whatever the store holds.
    explicit Master(Surroundings& surroundings);

    /// The answer comes in an Outbox. Subscribe is answered with the present state.
    void onRequest(const Caller& caller, const api::Request& request);
    void onMessage(const std::string& agent, const wire::ToMaster& message);
    /// Silence is not failure: the agent's runs stay as they are.
    void onDisconnected(const std::string& agent, const Message& reason);

    /// What is being done to connect.
    void onActivity(const std::string& agent, const Message& activity) { m_fleet.onActivity(agent, activity); }

    /// Places trials, commits, and gives what may now be sent.
    Outbox commit();

    /// No run starts from now on.
    void stopPlacing() { m_isPlacing = false; }
    void setPublicKey(std::string hex) { m_publicKey = std::move(hex); }
    /// The local agent, and the servers to dial.
    [[nodiscard]] std::vector<api::AgentView> agents() const;
    /// Whether some experiment needs a master now.
    [[nodiscard]] bool hasWork() const;

private:
    void handle(const std::string& agent, const wire::Welcome& welcome);
    void handle(const std::string& agent, const wire::Refusal& refusal);
    void handle(const std::string& agent, const wire::Pong& pong);
    void handle(const std::string& agent, const wire::Batch& batch);
    void handle(const std::string& agent, const wire::RunGone& gone);
    void handle(const std::string& agent, const wire::FetchSnapshot& fetch);
    void handle(const std::string& agent, const wire::CheckpointChunk& chunk);
    void handle(const std::string& agent, const wire::CheckpointDeleted& deleted);
    void handle(const std::string& agent, const HostReport& report);
    void handle(const std::string& agent, const wire::FilesHeld& held);
    void handle(const std::string& agent, const wire::Findings& findings);

    using SlotsByAgent = std::map<std::string, HostSlots>;
    void place();
    /// True if there may be more to start.
    bool placeSome(const std::vector<Search*>& busy);
    void stageRuns(const std::vector<Search*>& busy);
    void switchLocalSlotsIfStuck(const std::vector<Search*>& busy);
    void start(Search& search, TrialId trial, const Allocation& allocation, const SlotsByAgent& slots);
    [[nodiscard]] SlotsByAgent slotsByAgent() const;
    [[nodiscard]] std::vector<Host> hostsOf(const SlotsByAgent& slots) const;
    [[nodiscard]] bool runsLocally(bool asksForIt) const;
    /// Adds where it belongs, among the agents that there are.
    [[nodiscard]] Demand aimed(Demand demand, const std::vector<Host>& hosts) const;
    [[nodiscard]] Demand demandOf(const Search& search, TrialId trial, const std::vector<Host>& hosts) const;
    [[nodiscard]] Job jobOf(Search& search, const SlotsByAgent& slots, const std::vector<Host>& hosts) const;

    api::Changes answer(const api::Subscribe& request);
    api::ExperimentView answer(const api::Submit& request);
    api::Experiments answer(const api::ListExperiments& request);
    api::ExperimentView answer(const api::GetExperiment& request);
    api::ExperimentView answer(const api::ChangeExperiment& request);
    api::Config answer(const api::GetConfig& request);
    api::Trials answer(const api::ListTrials& request);
    api::TrialDetail answer(const api::GetTrial& request);
    api::TrialDetail answer(const api::KillTrial& request);
    api::Checkpoints answer(const api::ListCheckpoints& request);
    Checkpoint answer(const api::GetCheckpoint& request);
    api::Agents answer(const api::ListAgents& request);
    api::Done answer(const api::AddAgent& request);
    api::Done answer(const api::RemoveAgent& request);
    api::Done answer(const api::SetCpuSlots& request);
    api::ExperimentView answer(const api::Reconfigure& request);
    api::Slots answer(const api::ListSlots& request);
    api::GpuHistory answer(const api::GetGpuHistory& request);
    api::AgentView answer(const api::ChangeAgent& request);
    api::Done answer(const api::AnswerQuestion& request);
    Checkpoint answer(const api::ChangeCheckpoint& request);
    Checkpoint answer(const api::DeleteCheckpoint& request);
    api::Models answer(const api::ListModels& request);
    Model answer(const api::ChangeModel& request);
    [[nodiscard]] bool isInUse(const std::string& agent) const;
    void cleanUpAround(const std::string& checkpoint);
    [[nodiscard]] std::string warmStartFor(const Json& searcher) const;
    void remove(const Search& search);

    Search& searchOf(ExperimentId id);
    Search& searchOf(TrialId id);
    Search* findSearch(TrialId id);

    Surroundings& m_surroundings;
    CheckpointLedger m_checkpoints;
    Fleet m_fleet{m_surroundings};
    Transfers m_transfers{m_surroundings, m_checkpoints, m_fleet};
    Registry m_registry{m_surroundings, m_checkpoints};
    std::map<ExperimentId, Search> m_searches;
    std::vector<api::AgentView> m_publishedAgents;
    std::int64_t m_lastTurn = 0;
    std::string m_publicKey;
    bool m_isPlacing = true;
};

} // namespace thresher
