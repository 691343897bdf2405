#pragma once

#include "common/os/files.h"
#include "gui/master/transport/transport.h"

namespace thresher {

/// To the agent on the master's own machine. It starts that agent, and replaces one of another protocol.
class LocalTransport : public Transport {
public:
    explicit LocalTransport(fs::path stateFolder) : m_state(std::move(stateFolder)) {}

    Progress open() override;
    void onWelcome() override;
    void onOtherProtocol() override;
    void onStopping() override { m_isStopping = true; }
    Millis nextPause() override;
    [[nodiscard]] bool isStartingAgent() const override;

private:
    fs::path m_state;
    /// On the steady clock, since the last Welcome: when an agent was started, and when its predecessor was stopped.
    std::optional<Millis> m_startedAt;
    std::optional<Millis> m_replacedAt;
    bool m_isStopping = false;
};

} // namespace thresher
