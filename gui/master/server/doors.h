#pragma once

#include "common/wire/link.h"
#include "gui/api/workspace.h"
#include "gui/master/store/records/person.h"
#include "gui/master/store/surroundings.h"

namespace thresher {

/// Where clients come in: the workspace's own socket, its socket for relays that come through ssh, and TCP. The first
/// two are reached by the workspace's Unix user alone, who is an admin.
class Doors {
public:
    struct Call {
        Caller caller;
        /// Empty when the client has gone.
        std::string bytes;
        bool isFromAfar = false;
    };

    /// Without `tcpAddress`, no port is opened.
    Doors(const Workspace& workspace, const KeyPair& keys, const std::string& tcpAddress);

    /// Everybody else is shut out from now on, connected or not.
    void admit(const std::vector<Person>& people);
    std::optional<Call> receive();
    /// False if the client has gone.
    bool send(const std::string& client, std::string_view bytes);
    void watchWith(Poller& poller) const;
    [[nodiscard]] std::string tcpAddress() const { return m_tcp ? m_tcp->endpoint() : ""; }

private:
    std::optional<Call> receiveRelayed(Listener& listener, char door);
    void shutOut(const std::string& peer);

    std::string m_user;
    Listener m_own;
    Listener m_relays;
    std::optional<Listener> m_tcp;
    /// By key.
    std::map<std::string, Person> m_people;
    std::map<std::string, std::string> m_keyOfPeer;
};

} // namespace thresher
