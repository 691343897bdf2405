#include "gui/master/server/tcp_relay_listener.h"

#include "common/serial/packing.h"
#include "gui/master/server/envelope.h"
#include "gui/master/server/relayed_calls.h"

namespace thresher {

std::optional<IncomingCall> TcpRelayListener::receive() {
    while (const auto incoming = m_socket.receive()) {
        const auto person = m_personOfKey.find(incoming->key);
        if (person == m_personOfKey.end()) {
            shutOut(incoming->peer);
            continue;
        }
        m_keyOfPeer[incoming->peer] = incoming->key;
        if (auto call = unwrapRelayed(m_socket, *incoming, person->second)) {
            return call;
        }
    }
    return std::nullopt;
}

bool TcpRelayListener::send(const std::string& client, std::string_view bytes) {
    return m_keyOfPeer.contains(relayOf(client)) && sendRelayed(m_socket, client, bytes);
}

void TcpRelayListener::admit(const std::vector<Person>& people) {
    std::set<std::string> keys;
    m_personOfKey.clear();
    for (const Person& person : people) {
        m_personOfKey[person.key] = person;
        keys.insert(parsePublicKey(person.key));
    }
    m_socket.allow(std::move(keys));
    for (const auto& [peer, key] : std::map(m_keyOfPeer)) {
        if (!m_personOfKey.contains(key)) {
            shutOut(peer);
        }
    }
}

void TcpRelayListener::shutOut(const std::string& peer) {
    m_keyOfPeer.erase(peer);
    m_socket.send(peer, Envelope{0, pack(Message{"link.key_refused"})}.sealed());
}

} // namespace thresher
