#include "gui/master/server/agent_link.h"

#include "common/clock.h"
#include "common/log.h"
#include "common/places.h"
#include "common/process.h"
#include "gui/master/store/database.h"

namespace thresher {
namespace {

constexpr Millis pingInterval = 1000;
constexpr Millis longestSilence = 5000;
/// How long the local agent gets to start, during which it is dialled often and not reported missing.
constexpr Millis startAllowance = 3000;
/// So that one agent's backlog cannot keep the master from committing and answering.
constexpr int mostMessagesAtOnce = 64;

} // namespace

AgentLink::AgentLink(Server server, const Workspace& workspace, const KeyPair& keys, wire::Hello hello)
    : m_server(std::move(server)), m_workspace(workspace), m_keys(keys), m_hello(std::move(hello)) {
    if (isLocal()) {
        m_hello.environment = currentEnvironment();
    }
}

void AgentLink::tend(Master& master) {
    Message problem;
    try {
        if (!m_dialer && steadyClock() >= m_due) {
            dial();
        }
        problem = receive(master);
    } catch (const StoreError&) {
        throw;
    } catch (const std::exception& error) {
        problem = messageOf(error);
    }
    if (!problem) {
        return;
    }

    m_dialer.reset();
    m_due = steadyClock() + (isStarting() ? 5 : pingInterval);
    master.onDisconnected(m_server.name, isStarting() ? Message{} : problem);
    if (!isStarting() && !m_stopsAgent && std::exchange(m_lastProblem, problem) != problem) {
        logWarning("Agent " + m_server.name + ": " + wording(problem));
    }
}

void AgentLink::send(const wire::ToAgent& message) {
    if (m_dialer) {
        m_dialer->send(wire::encode(message));
    }
}

Millis AgentLink::watchWith(Poller& poller) const {
    if (m_dialer) {
        m_dialer->watchWith(poller);
    }
    return m_due;
}

bool AgentLink::mayHaveProcesses() const {
    return isStarting() || hasAgentProcesses(m_workspace.localAgent());
}

bool AgentLink::isStarting() const {
    return m_lastStart != 0 && steadyClock() - m_lastStart < startAllowance;
}

void AgentLink::dial() {
    if (isLocal()) {
        const fs::path state = m_workspace.localAgent();
        // Even to stop: only an agent can end the runs that an earlier one left.
        if (!isStarting() && (!m_stopsAgent || hasAgentProcesses(state)) && !isLocked(agentLock(state))) {
            createPrivateFolder(state);
            startDetached({programFolder() / "thresher-agentd", "--state", state, "--leave-when-idle"},
                          currentEnvironment(), state / "agent.log");
            m_lastStart = steadyClock();
        }
        m_dialer.emplace(agentEndpoint(state));
    } else {
        m_dialer.emplace(m_server.address, Dialer::Credentials{m_keys, parsePublicKey(m_server.key)});
    }
    m_isWelcome = false;
    m_lastHeard = steadyClock();
    m_due = m_lastHeard + pingInterval;
    send(m_hello);
}

Message AgentLink::receive(Master& master) {
    if (!m_dialer) {
        return {};
    }
    for (int count = 0; count < mostMessagesAtOnce; ++count) {
        const auto bytes = m_dialer->receive();
        if (!bytes) {
            break;
        }
        const wire::ToMaster message = wire::decodeToMaster(*bytes);
        if (const auto* refusal = std::get_if<wire::Refusal>(&message)) {
            return refusal->reason;
        }
        if (std::holds_alternative<wire::Welcome>(message)) {
            m_isWelcome = true;
            m_lastStart = 0;
            m_lastProblem = {};
        }
        master.onMessage(m_server.name, message);
        m_lastHeard = steadyClock();
    }
    if (m_isWelcome && m_stopsAgent) {
        m_isWelcome = false;
        send(wire::StopAgent{});
    }
    if (steadyClock() >= m_due) {
        m_due = steadyClock() + pingInterval;
        send(wire::Ping{});
    }
    return steadyClock() - m_lastHeard > longestSilence ? Message{"link.silent"} : m_dialer->ended();
}

} // namespace thresher
