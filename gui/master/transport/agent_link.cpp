#include "gui/master/transport/agent_link.h"

#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/master/store/database.h"

namespace thresher {
namespace {

/// A test that loses the link a hundred times cannot wait that long for each.
Millis longestSilence() {
    static const char* shortened = std::getenv("THRESHER_TEST_SILENCE_MS");
    return shortened != nullptr ? std::max(50LL, std::strtoll(shortened, nullptr, 10)) : 5000;
}

Millis pingInterval() {
    return longestSilence() / 5;
}

/// For a login that shows no progress, and for a link whose renewal would need the user again.
constexpr Millis longestSshSilence = 45'000;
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
        if (!m_dialer && !m_tunnel && !m_isDismissed && steadyClock() >= m_due) {
            dial();
        }
        problem = m_tunnel ? tendTunnel(master) : Message{};
        problem = problem ? problem : receive(master);
    } catch (const StoreError&) {
        throw;
    } catch (const std::exception& error) {
        problem = messageOf(error);
    }
    if (!problem) {
        return;
    }

    m_dialer.reset();
    m_tunnel.reset();
    m_due = steadyClock() + pauseAfter(problem);
    master.onDisconnected(m_server.name, isStarting() ? Message{} : problem);
    if (!isStarting() && !m_stopsAgent && std::exchange(m_lastProblem, problem) != problem) {
        logWarning("Agent " + m_server.name + ": " + wording(problem));
    }
}

void AgentLink::send(const wire::ToAgent& message) {
    if (m_dialer) {
        m_wakers.reset();
        m_dialer->send(wire::encode(message));
    }
}

Millis AgentLink::watchWith(Poller& poller) const {
    if (m_dialer && m_wakers) {
        std::ranges::for_each(*m_wakers, [&](int descriptor) { poller.add(descriptor); });
    } else if (m_dialer) {
        m_dialer->watchWith(poller);
    }
    if (m_tunnel) {
        poller.add(m_tunnel->descriptor());
    }
    return !m_dialer && (m_tunnel || m_isDismissed) ? INT64_MAX : m_due;
}

void AgentLink::noteNews(const Poller& poller) {
    if (m_wakers && std::ranges::any_of(*m_wakers, [&](int descriptor) { return poller.isReady(descriptor); })) {
        m_wakers.reset();
    }
}

bool AgentLink::follow(const api::AgentView& view) {
    const auto way = [](const Server& server) {
        return std::tuple(server.address, server.key, server.sshHost, ServerSettings::from(server.settings).dataFolder,
                          server.isCluster());
    };
    m_isAsking = view.question.has_value();
    m_hasAsked = m_hasAsked || m_isAsking;
    if (m_isDismissed = view.isDismissed; m_isDismissed) {
        m_dialer.reset();
        m_tunnel.reset();
    }
    return way(view.server) == way(m_server) &&
           std::exchange(m_redials, view.redials).value_or(view.redials) == view.redials;
}

void AgentLink::delayDialling() {
    m_due = steadyClock() + (isOverSsh() ? 2000 : 0);
}

void AgentLink::retire() {
    send(wire::StopAgent{.uninstalls = true});
    m_due = steadyClock() + 15'000;
}

bool AgentLink::awaitRetirement() {
    while (m_dialer->receive()) {
    }
    return m_tunnel->state().end || m_dialer->ended() || steadyClock() > m_due;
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
        connect(agentEndpoint(state));
    } else if (isOverSsh()) {
        openTunnel();
    } else {
        connect(m_server.address, Dialer::Credentials{m_keys, parsePublicKey(m_server.key)});
    }
}

void AgentLink::openTunnel() {
    Environment environment = currentEnvironment();
    environment["SSH_ASKPASS"] = programFolder() / "thresher";
    environment["SSH_ASKPASS_REQUIRE"] = "force";
    // Before OpenSSH 8.4, the helper is used only if there seems to be a display.
    environment.emplace("DISPLAY", ":0");
    environment["THRESHER_WORKSPACE"] = m_workspace.root();
    environment[askingVariable] = m_server.name;
    const fs::path socket = socketFolder(m_workspace.root()) / ("ssh-" + toHex(randomBytes(6)));
    m_tunnel.emplace(SshTunnel::Plan{m_server.sshHost, ServerSettings::from(m_server.settings).dataFolder,
                                     m_hello.workspace, socket, std::move(environment)});
    m_activity = {};
    m_hasAsked = false;
}

Message AgentLink::tendTunnel(Master& master) {
    const SshTunnel::State state = m_tunnel->state();
    if (m_dialer || state.end) {
        return state.end;
    }
    if (std::exchange(m_activity, state.activity) != state.activity || m_isAsking) {
        master.onActivity(m_server.name, state.activity);
        m_lastHeard = steadyClock();
    }
    if (state.isReady) {
        connect(m_tunnel->endpoint());
        return {};
    }
    return steadyClock() - m_lastHeard > longestSshSilence ? Message{"ssh.silent", {{"host", m_server.sshHost}}}
                                                           : Message{};
}

/// Logins that fail are tried ever more rarely, or the server would take them for an attack.
Millis AgentLink::pauseAfter(const Message& problem) {
    constexpr Millis afterRefusal = 600'000;
    if (!isOverSsh()) {
        return isStarting() ? 5 : pingInterval();
    }
    const bool needsUser = problem.code == "ssh.denied" || problem.code == "ssh.host_key" ||
                           problem.code == "ssh.unfit" || problem.code == "ssh.unwritable";
    return needsUser ? afterRefusal : pingInterval() * (1 << std::min(m_failures++ / 2, 5));
}

void AgentLink::connect(const std::string& endpoint, const std::optional<Dialer::Credentials>& credentials) {
    m_dialer.emplace(endpoint, credentials);
    m_isWelcome = false;
    m_lastHeard = steadyClock();
    m_due = m_lastHeard + pingInterval();
    send(m_hello);
}

Message AgentLink::receive(Master& master) {
    if (!m_dialer || (m_wakers && steadyClock() < m_due && !m_stopsAgent)) {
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
            return refusal->reason;
        }
        if (std::holds_alternative<wire::Welcome>(message)) {
            m_isWelcome = true;
            m_lastStart = 0;
            m_failures = 0;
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
        m_due = steadyClock() + pingInterval();
        send(wire::Ping{});
    }
    return steadyClock() - m_lastHeard > (m_hasAsked ? longestSshSilence : longestSilence()) ? Message{"link.silent"}
                                                                                             : m_dialer->ended();
}

} // namespace thresher
