#pragma once

#include "gui/master/fleet/fleet_agent.h"

namespace thresher {

/// The agents that the master knows: how they are reached and set up, and what they last said of themselves. Servers
/// are added by the user. A server that is a provider has further agents, as its Provisioner plans them.
class Fleet {
public:
    explicit Fleet(Surroundings& surroundings);

    [[nodiscard]] const std::map<std::string, FleetAgent>& agents() const { return m_agents; }
    /// Refuses an unknown name.
    [[nodiscard]] const FleetAgent& agent(const std::string& name) const;
    [[nodiscard]] bool isConnected(const std::string& name) const;
    /// Refuses an agent that is offline.
    void requireConnected(const std::string& name) const;
    /// Some server that runs trials, a connected one if there is any; else the local agent. `except` also rules out the
    /// agents that it provides.
    [[nodiscard]] std::string anyServer(const std::string& except = {}) const;
    /// A provisional server that its client has left behind; empty if there is none.
    [[nodiscard]] std::string lapsedServer() const;

    void add(Server server);
    void remove(const std::string& name);
    /// Whether the change would leave the agent's present folder, with all that is in it, behind.
    [[nodiscard]] bool wouldMove(const std::string& name, const Json& settings) const;
    void change(const api::ChangeAgent& request);
    /// For the local agent, until the master stops. 0 means its own slots.
    void setLocalCpuSlots(int count, bool isForAll);

    /// The names of a provider's agents; none for any other server.
    [[nodiscard]] std::vector<std::string> providedBy(const std::string& provider) const;
    /// Gives a server the agents that its settings call for, passes the settings on, and marks the others as surplus.
    void matchProvided(const std::string& provider);
    /// Asks a connected provider for the machines of those of its agents that are `useful`.
    void orderMachines(const std::string& provider, const std::set<std::string>& useful);
    void onProviderReport(const std::string& provider, const wire::ToMaster& report);

    /// The agent stays offline if another name leads to it, or if `holdsData` and the name has led to another folder.
    void onWelcome(const std::string& name, const wire::Welcome& welcome, bool holdsData);
    void onReport(const std::string& name, const HostReport& report);
    void noteLosses(const std::string& name, std::vector<Message> losses);
    void onActivity(const std::string& name, const Message& activity);
    void onDisconnected(const std::string& name, const Message& reason);

    /// ssh asks the user, and some client answers.
    void ask(const Caller& caller, const api::AskUser& request);
    void answer(const api::AnswerQuestion& request);
    void examine(const Caller& caller, const std::string& name);
    void onFindings(const std::string& name, const wire::Findings& findings);

private:
    FleetAgent& edit(const std::string& name);
    void store(const Server& server);
    /// Derives the agent's slots from its settings, and tells it both.
    void configure(FleetAgent& agent);
    /// Copies to a provider's agents what its Provisioner knows of their machines.
    void updateProvisions(const std::string& provider);
    /// Empty if the Welcome is to be accepted. A provisional server that leads to the same agent gives way.
    Message objectionTo(const std::string& name, const wire::Welcome& welcome, bool holdsData);

    Surroundings& m_surroundings;
    std::map<std::string, FleetAgent> m_agents;
    std::int64_t m_lastQuestion = 0;
};

} // namespace thresher
