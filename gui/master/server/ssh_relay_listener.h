#pragma once

#include "gui/api/workspace.h"
#include "gui/master/server/client_listener.h"

namespace thresher {

/// The private socket for relays that come through ssh. They have logged in as the workspace's Unix user, an admin.
class SshRelayListener : public ClientListener {
public:
    explicit SshRelayListener(const Workspace& workspace);

    std::optional<IncomingCall> receive() override;
    bool send(const std::string& client, std::string_view bytes) override;
    void watchWith(Poller& poller) const override { m_socket.watchWith(poller); }

private:
    Person m_user;
    Listener m_socket;
};

} // namespace thresher
