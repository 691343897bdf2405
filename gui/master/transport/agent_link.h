#pragma once

#include "common/wire/link.h"
#include "gui/api/ssh_tunnel.h"
#include "gui/api/workspace.h"
#include "gui/master/services/master.h"

namespace thresher {

/// Set for ssh, and so for the `thresher` that it starts to ask the user: the name of the server.
inline constexpr const char* askingVariable = "THRESHER_ASKS_FOR";

/// Keeps one agent dialled, and passes its messages to the Master. It starts the local agent when that is not running.
class AgentLink {
public:
    AgentLink(Server server, const Workspace& workspace, const KeyPair& keys, wire::Hello hello);

    /// Receives, pings, and dials again when that is due.
    void tend(Master& master);
    void send(const wire::ToAgent& message);
    /// Gives the time, on the steady clock, at which `tend` is due even if nothing arrives.
    Millis watchWith(Poller& poller) const;
    /// After that poller has waited.
    void noteNews(const Poller& poller);
    /// Has the local agent end its runs and exit, as soon as it can be told.
    void stopAgent() { m_stopsAgent = true; }

    /// False if the view asks for another connection than this one.
    bool follow(const api::AgentView& view);
    /// For a link that replaces one which stood: gives the server time to notice that the login has ended.
    void delayDialling();
    [[nodiscard]] bool isOverSsh() const { return !m_server.sshHost.empty(); }
    [[nodiscard]] bool isUp() const { return m_dialer && m_isWelcome; }

    /// For a server that has been removed: has its agent uninstall itself. Then `awaitRetirement` stands in for `tend`.
    void retire();
    /// True once the agent has gone, or has had its time.
    bool awaitRetirement();

    /// For the local agent: whether it or a run of it is alive, or it has been started and not yet heard from.
    [[nodiscard]] bool mayHaveProcesses() const;

    [[nodiscard]] const Server& server() const { return m_server; }

private:
    [[nodiscard]] bool isLocal() const { return m_server.name == localAgentName; }
    [[nodiscard]] bool isStarting() const;
    void dial();
    void openTunnel();
    void connect(const std::string& endpoint, const std::optional<Dialer::Credentials>& credentials = {});
    /// Why the tunnel is of no use; empty while it is being made or stands.
    Message tendTunnel(Master& master);
    [[nodiscard]] Millis pauseAfter(const Message& problem);
    /// Why the connection must end; empty if it stands.
    Message receive(Master& master);

    Server m_server;
    const Workspace& m_workspace;
    const KeyPair& m_keys;
    wire::Hello m_hello;
    std::optional<SshTunnel> m_tunnel;
    std::optional<Dialer> m_dialer;
    /// Set while the dialer is drained. Asking it costs system calls, which add up over hundreds of idle links.
    std::optional<std::array<int, 2>> m_wakers;
    Message m_activity;
    std::optional<int> m_redials;
    int m_failures = 0;
    bool m_isAsking = false;
    bool m_hasAsked = false;
    bool m_isDismissed = false;
    Message m_lastProblem;
    Millis m_lastHeard = 0;
    /// Of the next ping while connected, else of the next dial.
    Millis m_due = 0;
    Millis m_lastStart = 0;
    bool m_isWelcome = false;
    bool m_stopsAgent = false;
};

} // namespace thresher
