#pragma once

#include "agentd/batch/gateway.h"
#include "agentd/core/agent.h"
#include "agentd/runs/linux_machine.h"

#include <list>

namespace thresher {

struct DaemonOptions {
    fs::path state;
    std::optional<int> cpuSlots;
    /// A TCP address to listen on, as well as the private Unix socket.
    std::string listen;
    /// The public keys of the masters that may connect over TCP.
    std::set<std::string> allowedKeys;
    /// Exit after ten minutes with no master and no live run.
    bool leaveWhenIdle = false;
    /// From its config file, as `serverKeys` describes them.
    Json settings;
    /// Its folder is a PilotFolder.
    bool isPilot = false;
};

/// Joins an Agent to its machine and its master. It has the state folder for as long as it lives.
class Daemon {
public:
    explicit Daemon(DaemonOptions options);

    /// Does what is due, and waits for more. False once it is told to stop, or has no reason to stay.
    bool turn(const Waker& stop);

    [[nodiscard]] LinuxMachine& machine() { return m_machine; }
    /// On TCP, if it listens there.
    [[nodiscard]] std::string endpoint() const { return m_listeners.back().endpoint(); }
    /// On the steady clock: when files last came from the master, or went to it.
    [[nodiscard]] Millis lastDelivery() const { return m_lastDelivery; }

private:
    static constexpr Millis masterAbsence = 30'000;

    void work();
    /// Tidies up if so.
    bool isDone();
    void waitForWork(const Waker& stop) const;
    void receive(Listener& listener, const Listener::Incoming& incoming);
    void sendToMaster(const wire::ToMaster& message);

    DaemonOptions m_options;
    File m_lock;
    LinuxMachine m_machine;
    Agent m_agent;
    JobThread<sampling::Fitted> m_fits;
    std::list<Listener> m_listeners;
    Listener* m_masterListener = nullptr;
    std::string m_masterPeer;
    wire::Hello m_hello;
    std::optional<Gateway> m_gateway;
    /// Runs whose journals have grown, until they could be read.
    std::set<RunId> m_unsent;
    Millis m_lastBusy = steadyClock();
    Millis m_lastHeard = -masterAbsence;
    Millis m_lastDelivery = 0;
    bool m_hasTidied = false;
    bool m_wasAlone = false;
};

/// Runs the agent until it is told to stop. On SIGTERM it leaves its runs going, for the next agent to adopt.
void runDaemon(const DaemonOptions& options);

/// In hexadecimal. The key pair is made on first use.
std::string agentPublicKey(const fs::path& state);

} // namespace thresher
