#include "gui/master/transport/local_transport.h"

#include "common/os/agent_process.h"
#include "common/os/log.h"
#include "common/os/places.h"
#include "common/os/process.h"

namespace thresher {
namespace {

/// An agent gets this long to start or to exit, during which it is dialled often and not reported missing.
bool isRecent(std::optional<Millis> time) {
    constexpr Millis allowance = 3000;
    return time && steadyClock() - *time < allowance;
}

fs::path agentProgram() {
    return programFolder() / "thresher-agentd";
}

} // namespace

Transport::Progress LocalTransport::open() {
    // Even to stop: only an agent can end the runs that an earlier one left.
    const bool isNeeded = !m_isStopping || hasAgentProcesses(m_state);
    if (isNeeded && !isRecent(m_startedAt) && !isLocked(agentLock(m_state))) {
        createPrivateFolder(m_state);
        startDetached({agentProgram(), "--state", m_state, "--leave-when-idle"}, currentEnvironment(),
                      m_state / "agent.log");
        m_startedAt = steadyClock();
    }
    return {Endpoint{agentEndpoint(m_state)}};
}

void LocalTransport::onWelcome() {
    m_startedAt.reset();
    m_replacedAt.reset();
}

void LocalTransport::onOtherProtocol() {
    if (stopAgentOfOtherBuild(m_state, agentProgram()) && !m_replacedAt) {
        logInfo("Replacing this machine's agent, which is of another release");
        m_replacedAt = steadyClock();
    }
}

Millis LocalTransport::nextPause() {
    return isStartingAgent() ? 5 : pingInterval();
}

bool LocalTransport::isStartingAgent() const {
    return isRecent(m_startedAt) || isRecent(m_replacedAt);
}

} // namespace thresher
