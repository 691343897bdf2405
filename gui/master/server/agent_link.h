#pragma once

#include "common/wire/link.h"
#include "gui/master/master.h"
#include "gui/master/workspace.h"

namespace thresher {

/// Keeps one agent dialled, and passes its messages to the Master. It starts the local agent when that is not running.
class AgentLink {
public:
    AgentLink(Server server, const Workspace& workspace, const KeyPair& keys, wire::Hello hello);

    /// Receives, pings, and dials again when that is due.
    void tend(Master& master);
    void send(const wire::ToAgent& message);
    /// Gives the time, on the steady clock, at which `tend` is due even if nothing arrives.
    Millis watchWith(Poller& poller) const;
    /// Has the local agent end its runs and exit, as soon as it can be told.
    void stopAgent() { m_stopsAgent = true; }

    /// For the local agent: whether it or a run of it is alive, or it has been started and not yet heard from.
    [[nodiscard]] bool mayHaveProcesses() const;

    [[nodiscard]] const Server& server() const { return m_server; }

private:
    [[nodiscard]] bool isLocal() const { return m_server.name == localAgentName; }
    [[nodiscard]] bool isStarting() const;
    void dial();
    /// Why the connection must end; empty if it stands.
    Message receive(Master& master);

    Server m_server;
    const Workspace& m_workspace;
    const KeyPair& m_keys;
    wire::Hello m_hello;
    std::optional<Dialer> m_dialer;
    Message m_lastProblem;
    Millis m_lastHeard = 0;
    /// Of the next ping while connected, else of the next dial.
    Millis m_due = 0;
    Millis m_lastStart = 0;
    bool m_isWelcome = false;
    bool m_stopsAgent = false;
};

} // namespace thresher
