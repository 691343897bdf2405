#pragma once

#include "gui/master/fleet/agent_status.h"
#include "gui/master/store/surroundings.h"

namespace thresher {

/// The agents that the master knows: how they are reached and set up, and what they last said of themselves.
class Fleet {
public:
    struct Agent {
        AgentStatus view;
        /// Kept in step with the view.
        ServerSettings settings;
        /// What it offers now, and what it would with no count of CPU slots set; before GPUs are shared or left out.
        wire::Slots offered;
        wire::Slots own;
        std::optional<int> cpuSlots;
        std::optional<Caller> asker;
        std::vector<Caller> examiners;
        api::GpuHistory history;
        Millis added = 0;
        /// The number of its last Welcome.
        std::int64_t welcome = 0;
        /// For a cluster: what it is to be told, and was last told on this connection.
        wire::WantJobs wishes;
        std::optional<wire::WantJobs> toldWishes;
        /// For the agent of a job: the login node's connection to it, and what keeps the job from being submitted.
        std::int64_t connection = 0;
        Message clusterTrouble;
        /// Its cluster's settings no longer have it, but it still holds something.
        bool isSurplus = false;
    };

    explicit Fleet(Surroundings& surroundings);

    [[nodiscard]] const std::map<std::string, Agent>& agents() const { return m_agents; }
    /// Refuses an unknown name.
    [[nodiscard]] const Agent& agent(const std::string& name) const;
    [[nodiscard]] bool isConnected(const std::string& name) const;

    /// The names of a cluster's jobs' agents; none for any other server.
    [[nodiscard]] std::vector<std::string> pilotsOf(const std::string& cluster) const;
    /// Gives a cluster the agents that its settings call for, and passes the settings on to them.
    void matchPilots(const std::string& cluster);
    void onJobs(const std::string& cluster, const wire::JobsReport& report);
    void setConnection(const std::string& pilot, std::int64_t connection) { edit(pilot).connection = connection; }
    /// Tells the cluster if that is news.
    void wantJobs(const std::string& cluster, std::set<int> wanted);

    /// Some server that runs trials, a connected one if there is any; else the local agent.
    [[nodiscard]] std::string anyServer(const std::string& except = {}) const;
    /// A provisional server that its client has left behind; empty if there is none.
    [[nodiscard]] std::string lapsedServer() const;

    void add(Server server);
    void remove(const std::string& name);
    /// Whether the change would leave the agent's present folder, with all that is in it, behind.
    [[nodiscard]] bool wouldMove(const std::string& name, const Json& settings) const;
    void change(const api::ChangeAgent& request);
    /// For the local agent, until the master stops. 0 means its own slots.
    void setLocalCpuSlots(int count);

    /// It stays offline if another name leads to this agent, or if it `isInUse` and has led to another until now.
    void onWelcome(const std::string& name, const wire::Welcome& welcome, bool isInUse);
    void onReport(const std::string& name, const HostReport& report);
    void noteLosses(const std::string& name, std::vector<Message> losses);
    void onActivity(const std::string& name, const Message& activity);
    void onDisconnected(const std::string& name, const Message& reason);

    void ask(const Caller& caller, const api::AskUser& request);
    void answer(const api::AnswerQuestion& request);
    void examine(const Caller& caller, const std::string& name);
    void onFindings(const std::string& name, const wire::Findings& findings);
    /// Refuses an agent that is offline.
    void requireConnected(const std::string& name) const;

private:
    Agent& edit(const std::string& name);
    void store(const Server& server);
    /// Derives its slots from its settings, and tells it both.
    void configure(Agent& agent);

    Surroundings& m_surroundings;
    std::map<std::string, Agent> m_agents;
    std::int64_t m_lastQuestion = 0;
    std::int64_t m_lastPilot = 0;
};

} // namespace thresher
