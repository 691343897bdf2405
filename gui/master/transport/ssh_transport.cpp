#include "gui/master/transport/ssh_transport.h"

#include "common/os/crypto.h"
#include "common/os/places.h"

namespace thresher {
namespace {

/// For a login that shows no progress, and for a link whose renewal would need the user again.
constexpr Millis sshSilenceLimit = 45'000;

} // namespace

Transport::Progress SshTransport::open() {
    if (!m_tunnel) {
        logIn();
    }
    const SshTunnel::State state = m_tunnel->state();
    if (state.end) {
        return {.activity = m_activity};
    }
    if (state.activity != m_activity || m_isAsking) {
        m_activity = state.activity;
        m_lastProgress = steadyClock();
    }
    if (state.isReady) {
        return {Endpoint{m_tunnel->endpoint()}, m_activity};
    }
    if (steadyClock() - m_lastProgress > sshSilenceLimit) {
        fail("ssh.silent", {{"host", m_target.host}});
    }
    return {.activity = m_activity};
}

void SshTransport::watchWith(Poller& poller) const {
    if (m_tunnel) {
        poller.add(m_tunnel->descriptor());
    }
}

void SshTransport::setAsking(bool isAsking) {
    m_isAsking = isAsking;
    m_hasAsked = m_hasAsked || isAsking;
}

/// Logins that fail are tried ever more rarely, or the server would take them for an attack.
Millis SshTransport::nextPause() {
    constexpr Millis afterRefusal = 600'000;
    if (m_tunnel && m_tunnel->state().needsUser) {
        return afterRefusal;
    }
    const int doublings = std::min(m_failures++ / 2, 5);
    return pingInterval() * (1 << doublings);
}

Millis SshTransport::silenceLimit() const {
    return m_hasAsked ? sshSilenceLimit : usualSilenceLimit();
}

void SshTransport::logIn() {
    Environment environment = currentEnvironment();
    environment["SSH_ASKPASS"] = programFolder() / "thresher";
    environment["SSH_ASKPASS_REQUIRE"] = "force";
    // Before OpenSSH 8.4, the helper is used only if there seems to be a display.
    environment.emplace("DISPLAY", ":0");
    environment["THRESHER_WORKSPACE"] = m_workspaceRoot;
    environment[askingVariable] = m_target.serverName;
    const fs::path socket = socketFolder(m_workspaceRoot) / ("ssh-" + toHex(randomBytes(6)));
    m_tunnel.emplace(
        SshTunnel::Plan{m_target.host, m_target.dataFolder, m_workspaceId, socket, std::move(environment)});
    m_activity = {};
    m_lastProgress = steadyClock();
    m_hasAsked = false;
}

} // namespace thresher
