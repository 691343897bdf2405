#pragma once

#include "gui/master/server/client_listener.h"

namespace thresher {

/// A TCP port for the relays of the workspace's people, each of whom proves a key. It admits nobody at first.
class TcpRelayListener : public ClientListener {
public:
    TcpRelayListener(const std::string& address, const KeyPair& keys) : m_socket(address, keys, {}) {}

    std::optional<IncomingCall> receive() override;
    bool send(const std::string& client, std::string_view bytes) override;
    void watchWith(Poller& poller) const override { m_socket.watchWith(poller); }
    void admit(const std::vector<Person>& people) override;

    /// With the port filled in, if that was `*`.
    [[nodiscard]] std::string address() const { return m_socket.endpoint(); }

private:
    void shutOut(const std::string& peer);

    Listener m_socket;
    std::map<std::string, Person> m_personOfKey;
    std::map<std::string, std::string> m_keyOfPeer;
};

} // namespace thresher
