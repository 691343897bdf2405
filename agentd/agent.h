#pragma once

#include "agentd/machine.h"

#include <set>

namespace thresher {

/// The agent's decisions: messages and news of journals in, messages out. All else goes through its Machine.
class Agent {
public:
    using Send = std::function<void(const wire::ToMaster&)>;

    Agent(Machine& machine, Send send) : m_machine(machine), m_send(std::move(send)) {}

    /// Why this master may not connect; empty if it may.
    [[nodiscard]] Message objectionTo(const wire::Hello& hello) const;
    /// From the connected master. A Hello starts the connection afresh.
    void receive(const wire::ToAgent& message);
    void onJournalGrew(const RunId& run);

    /// Whether it was told to end its runs and exit.
    [[nodiscard]] bool isStopping() const { return m_isStopping; }
    [[nodiscard]] bool isUninstalling() const { return m_isUninstalling; }

private:
    struct Follower {
        std::int64_t sent = 0;
        std::int64_t acknowledged = 0;
    };

    void handle(const wire::Hello& hello);
    void handle(const wire::Ping& ping);
    void handle(const wire::EnsureRun& ensure);
    void handle(const wire::SteerRun& steer);
    void handle(const wire::Acknowledge& acknowledge);
    void handle(const wire::ForgetRun& forget);
    void handle(const wire::SnapshotChunk& chunk);
    void handle(const wire::ReadCheckpoint& request);
    void handle(const wire::DeleteCheckpoint& request);
    void handle(const wire::SetCpuSlots& request);
    void handle(const wire::StopAgent& request);
    void handle(const wire::OfferFiles& offer);
    void handle(const wire::WriteFiles& write);
    void handle(const wire::Configure& request);
    void handle(const wire::Examine& request);
    void launch(const wire::EnsureRun& ensure);
    void launchWaiting(const std::string& snapshot, const Message& error);

    Machine& m_machine;
    Send m_send;
    std::map<RunId, Follower> m_followers;
    /// Runs whose code is still on its way.
    std::map<RunId, wire::EnsureRun> m_waiting;
    std::set<std::string> m_fetching;
    bool m_isStopping = false;
    bool m_isUninstalling = false;
};

} // namespace thresher
