#pragma once

#include "gui/master/search.h"

namespace thresher {

/// The master's decisions: requests and agents' messages in, an Outbox out. It opens no socket and reads no clock of
/// its own, and one thread owns it. master.cpp deals with agents and placement, master_requests.cpp with clients.
class Master {
public:
    /// Takes up whatever the store holds.
    explicit Master(Surroundings& surroundings);

    /// The answer comes in an Outbox. Subscribe is answered with the present state.
    void onRequest(const Caller& caller, const api::Request& request);
    void onMessage(const std::string& agent, const wire::ToMaster& message);
    /// Silence is not failure: the agent's runs stay as they are.
    void onDisconnected(const std::string& agent, const Message& reason);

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
    struct Download {
        Caller caller;
        std::string agent;
    };

    void handle(const std::string& agent, const wire::Welcome& welcome);
    void handle(const std::string& agent, const wire::Refusal& refusal);
    void handle(const std::string& agent, const wire::Pong& pong);
    void handle(const std::string& agent, const wire::Batch& batch);
    void handle(const std::string& agent, const wire::RunGone& gone);
    void handle(const std::string& agent, const wire::FetchSnapshot& fetch);
    void handle(const std::string& agent, const wire::CheckpointChunk& chunk);
    void handle(const std::string& agent, const wire::CheckpointDeleted& deleted);
    void applyCpuSlots();
    void switchLocalSlotsIfStuck(const std::vector<Search*>& waiting);
    [[nodiscard]] bool runsLocally(const Experiment& experiment) const;
    [[nodiscard]] std::vector<Host> hosts() const;
    void place();
    /// False if no trial of the search can start now.
    bool placeOne(Search& search, std::vector<Host>& hosts) const;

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
    void forward(const Caller& caller, const api::ReadCheckpoint& request);
    [[nodiscard]] std::string warmStartFor(const Json& searcher) const;
    void remove(const Search& search);

    Search& searchOf(ExperimentId id);
    Search& searchOf(TrialId id);
    Search* findSearch(TrialId id);

    Surroundings& m_surroundings;
    CheckpointLedger m_checkpoints;
    std::map<ExperimentId, Search> m_searches;
    std::map<std::string, api::AgentView> m_agents;
    std::vector<api::AgentView> m_publishedAgents;
    std::map<std::int64_t, Download> m_downloads;
    std::int64_t m_lastDownload = 0;
    /// For the local agent; 0 means its own slots.
    std::optional<int> m_cpuSlots;
    wire::Slots m_ownLocalSlots;
    std::string m_publicKey;
    bool m_isPlacing = true;
};

} // namespace thresher
