#include "gui/master/server/doors.h"

#include "common/os/process.h"
#include "common/serial/packing.h"
#include "gui/master/server/envelope.h"

namespace thresher {
namespace {

/// A client is named by its door, and then by its peer. Behind a relay, that is sealed in its envelope.
constexpr char ownDoor = 'o';
constexpr char sshDoor = 's';
constexpr char tcpDoor = 't';

} // namespace

Doors::Doors(const Workspace& workspace, const KeyPair& keys, const std::string& tcpAddress)
    : m_user(userName()), m_own(workspace.endpoint()), m_relays("ipc://" + workspace.relaySocket().string()) {
    if (!tcpAddress.empty()) {
        m_tcp.emplace(tcpAddress, keys, std::set<std::string>());
    }
}

void Doors::admit(const std::vector<Person>& people) {
    std::set<std::string> keys;
    m_people.clear();
    for (const Person& person : people) {
        m_people[person.key] = person;
        keys.insert(parsePublicKey(person.key));
    }
    if (m_tcp) {
        m_tcp->allow(std::move(keys));
    }
    for (const auto& [peer, key] : std::map(m_keyOfPeer)) {
        if (!m_people.contains(key)) {
            shutOut(peer);
        }
    }
}

std::optional<Doors::Call> Doors::receive() {
    if (auto incoming = m_own.receive()) {
        return Call{{.client = ownDoor + incoming->peer, .person = m_user}, std::move(incoming->bytes)};
    }
    auto call = receiveRelayed(m_relays, sshDoor);
    return call || !m_tcp ? call : receiveRelayed(*m_tcp, tcpDoor);
}

bool Doors::send(const std::string& client, std::string_view bytes) {
    if (client.front() == ownDoor) {
        return m_own.send(client.substr(1), bytes);
    }
    const Envelope address = Envelope::opened(std::string_view(client).substr(1));
    const std::string peer(address.contents);
    const std::string sealed = Envelope{address.client, bytes}.sealed();
    return client.front() == sshDoor ? m_relays.send(peer, sealed)
                                     : m_keyOfPeer.contains(peer) && m_tcp->send(peer, sealed);
}

void Doors::watchWith(Poller& poller) const {
    m_own.watchWith(poller);
    m_relays.watchWith(poller);
    if (m_tcp) {
        m_tcp->watchWith(poller);
    }
}

std::optional<Doors::Call> Doors::receiveRelayed(Listener& listener, char door) {
    while (const auto incoming = listener.receive()) {
        Person person{.name = m_user, .isAdmin = true};
        if (door == tcpDoor && !m_people.contains(incoming->key)) {
            shutOut(incoming->peer);
            continue;
        }
        if (door == tcpDoor) {
            person = m_people.at(m_keyOfPeer[incoming->peer] = incoming->key);
        }
        const Envelope envelope = Envelope::opened(incoming->bytes);
        if (envelope.client != 0) {
            return Call{{door + Envelope{envelope.client, incoming->peer}.sealed(), 0, person.name, person.isAdmin},
                        std::string(envelope.contents),
                        true};
        }
        listener.send(incoming->peer, Envelope{}.sealed());
    }
    return std::nullopt;
}

void Doors::shutOut(const std::string& peer) {
    m_keyOfPeer.erase(peer);
    m_tcp->send(peer, Envelope{0, pack(Message{"link.key_refused"})}.sealed());
}

} // namespace thresher
