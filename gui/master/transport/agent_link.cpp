#include "gui/master/transport/agent_link.h"

#include "common/messages/wording.h"
#include "common/os/log.h"
#include "gui/master/store/database.h"

#include <algorithm>

namespace thresher {
namespace {

/// So that one agent's backlog cannot keep the master from committing and answering.
constexpr int mostMessagesAtOnce = 64;

} // namespace

void AgentLink::tend(const LinkEvents& events, Millis longestRest) {
    Message problem;
    try {
        if (!m_dialer && !m_isDismissed && (m_isOpening || steadyClock() >= m_due)) {
            dial(events);
        }
        problem = m_transport->ended();
        if (!problem) {
            problem = receive(events, longestRest);
        }
    } catch (const StoreError&) {
        throw;
    } catch (const std::exception& error) {
        problem = messageOf(error);
    }
    if (!problem) {
        return;
    }

    const Millis pause = m_transport->nextPause();
    hangUp();
    m_due = steadyClock() + pause;
    if (m_transport->isStartingAgent()) {
        events.onDisconnected(m_name, {});
        return;
    }
    events.onDisconnected(m_name, problem);
    if (!m_stopsAgent && problem != m_lastProblem) {
        m_lastProblem = problem;
        logWarning("Agent " + m_name + ": " + wording(problem));
    }
}

void AgentLink::send(const wire::ToAgent& message) {
    if (m_dialer) {
        m_wakers.reset();
        m_dialer->send(wire::encode(message));
        if (!std::holds_alternative<wire::Ping>(message)) {
            m_pulse.onOrder(steadyClock());
        }
    }
}

Millis AgentLink::watchWith(Poller& poller) const {
    if (m_dialer && m_wakers) {
        for (const int descriptor : *m_wakers) {
            poller.add(descriptor);
        }
    } else if (m_dialer) {
        m_dialer->watchWith(poller);
    }
    m_transport->watchWith(poller);
    if (m_dialer) {
        return m_pulse.due();
    }
    return m_isOpening || m_isDismissed ? INT64_MAX : m_due;
}

void AgentLink::noteNews(const Poller& poller) {
    if (m_wakers && std::ranges::any_of(*m_wakers, [&](int descriptor) { return poller.isReady(descriptor); })) {
        m_wakers.reset();
    }
}

void AgentLink::setDismissed(bool isDismissed) {
    m_isDismissed = isDismissed;
    if (isDismissed) {
        hangUp();
    }
}

void AgentLink::stopAgent() {
    m_stopsAgent = true;
    m_transport->onStopping();
}

void AgentLink::uninstallAgent() {
    constexpr Millis patience = 15'000;
    send(wire::StopAgent{.uninstalls = true});
    m_due = steadyClock() + patience;
}

bool AgentLink::hasUninstalled() {
    while (m_dialer->receive()) {
    }
    return m_transport->ended() || m_dialer->ended() || steadyClock() > m_due;
}

void AgentLink::dial(const LinkEvents& events) {
    const Transport::Progress progress = m_transport->open();
    if (progress.activity != m_activity) {
        m_activity = progress.activity;
        events.onActivity(m_name, m_activity);
    }
    m_isOpening = !progress.endpoint;
    if (progress.endpoint) {
        m_dialer.emplace(progress.endpoint->address, progress.endpoint->credentials);
        m_isWelcome = false;
        m_pulse = {pingInterval(), steadyClock()};
        send(m_hello);
    }
}

void AgentLink::hangUp() {
    m_dialer.reset();
    m_transport->close();
    m_activity = {};
    m_isOpening = false;
}

Message AgentLink::receive(const LinkEvents& events, Millis longestRest) {
    if (!m_dialer || (m_wakers && steadyClock() < m_pulse.due() && !m_stopsAgent)) {
        return {};
    }
    m_wakers.reset();
    for (int count = 0; count < mostMessagesAtOnce; ++count) {
        const auto bytes = m_dialer->receive();
        if (!bytes) {
            m_wakers = m_dialer->descriptors();
            break;
        }
        const wire::ToMaster message = wire::decodeToMaster(*bytes);
        if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
            if (!refusal->isOfOtherProtocol()) {
                return refusal->reason;
            }
            m_transport->onOtherProtocol();
            return {"agent.other_release"};
        }
        if (std::holds_alternative<wire::Welcome>(message)) {
            m_isWelcome = true;
            m_lastProblem = {};
            m_transport->onWelcome();
        }
        events.onMessage(m_name, message);
        m_pulse.onHeard(steadyClock());
    }
    if (m_isWelcome && m_stopsAgent) {
        m_isWelcome = false;
        send(wire::StopAgent{});
    }
    if (steadyClock() >= m_pulse.due()) {
        send(wire::Ping{m_pulse.ping(steadyClock(), longestRest)});
    }
    return m_pulse.silence(steadyClock()) > m_transport->silenceLimit() ? Message{"link.silent"} : m_dialer->ended();
}

} // namespace thresher
