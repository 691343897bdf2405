#pragma once

#include "common/wire/agent_protocol.h"
#include "gui/master/transport/pulse.h"
#include "gui/master/transport/transport.h"

namespace thresher {

/// Where links pass on what they hear. Each call names the agent.
struct LinkEvents {
    std::function<void(const std::string&, const wire::ToMaster&)> onMessage;
    /// With the reason, which is empty if there is nothing to tell the user.
    std::function<void(const std::string&, const Message&)> onDisconnected;
    /// What is being done to connect.
    std::function<void(const std::string&, const Message&)> onActivity;
};

/// Keeps one agent dialled over a Transport: it greets, pings, notices silence, and dials again.
class AgentLink {
public:
    AgentLink(std::string name, std::unique_ptr<Transport> transport, wire::Hello hello)
        : m_name(std::move(name)), m_transport(std::move(transport)), m_hello(std::move(hello)) {}

    /// Receives, pings, and dials again when that is due.
    /// `longestRest` is as in Pulse.
    void tend(const LinkEvents& events, Millis longestRest);
    /// The message is dropped if the agent is not dialled.
    void send(const wire::ToAgent& message);
    /// Gives the time, on the steady clock, at which `tend` is due even if nothing arrives.
    Millis watchWith(Poller& poller) const;
    /// After that poller has waited.
    void noteNews(const Poller& poller);

    void setAsking(bool isAsking) { m_transport->setAsking(isAsking); }
    /// A dismissed link hangs up, and does not dial.
    void setDismissed(bool isDismissed);
    /// For a link that takes the place of one which stood.
    void delayDialling() { m_due = steadyClock() + m_transport->pauseBeforeReopening(); }
    /// Has the agent end its runs and exit, as soon as it can be told.
    void stopAgent();

    /// For a link that is up. `hasUninstalled` then stands in for `tend`.
    void uninstallAgent();
    /// True once the agent has gone, or has had its time.
    bool hasUninstalled();

    [[nodiscard]] bool isUp() const { return m_dialer && m_isWelcome; }
    [[nodiscard]] const Transport& transport() const { return *m_transport; }

private:
    void dial(const LinkEvents& events);
    void hangUp();
    /// Why the connection must end; empty if it stands.
    Message receive(const LinkEvents& events, Millis longestRest);

    std::string m_name;
    std::unique_ptr<Transport> m_transport;
    wire::Hello m_hello;
    std::optional<Dialer> m_dialer;
    /// Set while the dialer is drained. Asking the dialer costs system calls, which add up over hundreds of idle links.
    std::optional<std::array<int, 2>> m_wakers;
    Message m_activity;
    Message m_lastProblem;
    Pulse m_pulse{0, 0};
    /// Of the next dial, or of the end of an uninstalling.
    Millis m_due = 0;
    /// The transport has yet to give its endpoint.
    bool m_isOpening = false;
    bool m_isWelcome = false;
    bool m_isDismissed = false;
    bool m_stopsAgent = false;
};

} // namespace thresher
