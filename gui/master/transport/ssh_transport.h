#pragma once

#include "gui/api/ssh_tunnel.h"
#include "gui/master/transport/transport.h"

namespace thresher {

/// Set for ssh, and so for the `thresher` that it starts to ask the user: the name of the server.
inline constexpr const char* askingVariable = "THRESHER_ASKS_FOR";

/// Through a login with the user's own `ssh`. Each login brings this build's agent, which replaces any other.
class SshTransport : public Transport {
public:
    struct Target {
        std::string serverName;
        std::string host;
        std::string dataFolder;
    };

    SshTransport(Target target, fs::path workspaceRoot, std::string workspaceId)
        : m_target(std::move(target)), m_workspaceRoot(std::move(workspaceRoot)),
          m_workspaceId(std::move(workspaceId)) {}

    Progress open() override;
    void close() override { m_tunnel.reset(); }
    Message ended() override { return m_tunnel ? m_tunnel->state().end : Message{}; }
    void watchWith(Poller& poller) const override;
    void onWelcome() override { m_failures = 0; }
    void setAsking(bool isAsking) override;
    Millis nextPause() override;
    /// Gives the server time to notice that the last login has ended.
    [[nodiscard]] Millis pauseBeforeReopening() const override { return 2000; }
    [[nodiscard]] Millis silenceLimit() const override;
    [[nodiscard]] bool installsAgent() const override { return true; }

private:
    void logIn();

    Target m_target;
    fs::path m_workspaceRoot;
    std::string m_workspaceId;
    std::optional<SshTunnel> m_tunnel;
    Message m_activity;
    Millis m_lastProgress = 0;
    int m_failures = 0;
    bool m_isAsking = false;
    bool m_hasAsked = false;
};

} // namespace thresher
