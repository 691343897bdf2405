#include "agentd/supervisor/meeting.h"

#include "agentd/host/line_socket.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"

#include <algorithm>
#include <list>

#include <poll.h>

namespace thresher {
namespace {

constexpr Millis reachPatience = 5000;
constexpr Millis allAddressesPatience = 40'000;
/// A host may still be fetching the code.
constexpr Millis arrivalPatience = 600'000;

void nap(int descriptor) {
    pollfd source{descriptor, POLLIN, 0};
    ::poll(&source, 1, 20);
}

/// One end of a conversation in JSON lines.
class Talk {
public:
    explicit Talk(LineSocket socket) : m_socket(std::move(socket)) {}

    void say(const Json& message) { m_socket.send(toStrictJson(message)); }

    /// Null if nothing has come. A stranger's noise gives an empty map.
    Json heard() {
        std::ranges::move(m_socket.receive(), std::back_inserter(m_lines));
        if (m_lines.empty()) {
            return {};
        }
        const Json message = Json::parse(m_lines.front(), nullptr, false);
        m_lines.pop_front();
        return message.is_object() ? message : Json::object();
    }

    /// An empty map if the other side goes, or says nothing for `patience`.
    Json await(Millis patience, const std::stop_token& stop) {
        for (const Millis until = steadyClock() + patience; !stop.stop_requested(); nap(m_socket.descriptor())) {
            if (Json message = heard(); !message.is_null()) {
                return message;
            }
            if (m_socket.isClosed() || steadyClock() > until) {
                break;
            }
        }
        return Json::object();
    }

    [[nodiscard]] std::string ownAddress() const { return endpointOf(m_socket.descriptor()).address; }

private:
    LineSocket m_socket;
    std::list<std::string> m_lines;
};

Rendezvous withFreePorts(std::vector<std::string> addresses) {
    const Descriptor one = listenOnAnyPort(addresses.front());
    const Descriptor other = listenOnAnyPort(addresses.front());
    return {std::move(addresses), endpointOf(one.get()).port, endpointOf(other.get()).port};
}

std::string addressOfInterface(const std::string& interface) {
    const auto addresses = networkAddresses();
    const auto found = std::ranges::find(addresses, interface, &NetworkAddress::interface);
    if (found == addresses.end()) {
        Json names;
        for (const NetworkAddress& address : addresses) {
            names.push_back(address.interface);
        }
        fail("gang.no_interface", {{"name", interface}, {"names", names}});
    }
    return found->address;
}

/// Passes on why the other side gave up, if it said.
Json expect(const Json& message, const char* field, const std::string& host) {
    if (!message.contains(field)) {
        throw Failure(message.value("error", Message{"gang.left", {{"agent", host}}}), false);
    }
    return message[field];
}

} // namespace

Rendezvous rendezvousOnOneHost() {
    const std::vector<std::string> loopback{"127.0.0.1"};
    try {
        return withFreePorts(loopback);
    } catch (const Failure&) {
        return {loopback}; // A sandbox may have no loopback, and most scripts need no port.
    }
}

Meeting::Meeting(Gang gang, const std::string& interface)
    : m_gang(std::move(gang)), m_listener(listenOnAnyPort(interface.empty() ? "" : addressOfInterface(interface))) {
    if (m_gang.rank == 0) {
        m_gang.secret = toHex(randomBytes(32));
    }
}

Rendezvous Meeting::hold(const std::stop_token& stop) const {
    return m_gang.rank == 0 ? receiveGuests(stop) : visitChief(stop);
}

Rendezvous Meeting::receiveGuests(const std::stop_token& stop) const {
    std::list<Talk> callers;
    std::map<int, Talk*> guests;
    std::vector<Endpoint> endpoints(m_gang.hosts.size());
    for (const Millis until = steadyClock() + arrivalPatience; guests.size() + 1 < endpoints.size();
         nap(m_listener.get())) {
        if (stop.stop_requested() || steadyClock() > until) {
            const auto absent = std::ranges::find(endpoints.begin() + 1, endpoints.end(), 0, &Endpoint::port);
            fail("gang.left", {{"agent", m_gang.hosts.at(absent - endpoints.begin())}});
        }
        if (auto socket = LineSocket::accept(m_listener.get())) {
            callers.emplace_back(std::move(*socket));
        }
        for (Talk& caller : callers) {
            Json hello = caller.heard();
            for (int rank = 1; hello.is_object() && rank < std::ssize(endpoints); ++rank) {
                if (hello["proof"] == proofOf(rank) && guests.emplace(rank, &caller).second) {
                    endpoints[rank] = hello.at("endpoint");
                    endpoints[0] = {caller.ownAddress(), port()};
                    caller.say({{"proof", proofOf(0)}});
                }
            }
        }
    }
    const auto tellAll = [&](const Json& message) {
        std::ranges::for_each(guests, [&](const auto& guest) { guest.second->say(message); });
    };
    try {
        tellAll({{"endpoints", endpoints}});
        reachAll(endpoints);
        for (const auto& [rank, guest] : guests) {
            expect(guest->await(allAddressesPatience, stop), "ready", m_gang.hosts.at(rank));
        }
    } catch (const Failure& failure) {
        tellAll({{"error", failure.message()}});
        throw;
    }
    std::vector<std::string> addresses(endpoints.size());
    std::ranges::transform(endpoints, addresses.begin(), &Endpoint::address);
    Rendezvous rendezvous = withFreePorts(addresses);
    tellAll({{"rendezvous", rendezvous}});
    return rendezvous;
}

Rendezvous Meeting::visitChief(const std::stop_token& stop) const {
    const Millis until = steadyClock() + allAddressesPatience;
    const std::string bound = endpointOf(m_listener.get()).address;
    for (const std::string& address : m_gang.chiefAddresses) {
        const bool isOver = stop.stop_requested() || steadyClock() > until;
        Descriptor socket = isOver ? Descriptor() : connectOverTcp(address, m_gang.port, reachPatience);
        if (!socket) {
            continue;
        }
        Talk chief{LineSocket(std::move(socket))};
        const Endpoint own{bound == "0.0.0.0" ? chief.ownAddress() : bound, port()};
        chief.say({{"proof", proofOf(m_gang.rank)}, {"endpoint", own}});
        // A bridge's address, such as Docker's, is the same on every host, and so may be somebody else's here.
        if (chief.await(reachPatience, stop)["proof"] != proofOf(0)) {
            continue;
        }
        try {
            reachAll(expect(chief.await(arrivalPatience, stop), "endpoints", m_gang.hosts.front()));
        } catch (const Failure& failure) {
            chief.say({{"error", failure.message()}});
            throw;
        }
        chief.say({{"ready", true}});
        return expect(chief.await(arrivalPatience, stop), "rendezvous", m_gang.hosts.front());
    }
    failToReach(0, m_gang.chiefAddresses);
}

void Meeting::reachAll(const std::vector<Endpoint>& endpoints) const {
    for (std::size_t rank = 0; rank < endpoints.size(); ++rank) {
        if (!connectOverTcp(endpoints[rank].address, endpoints[rank].port, reachPatience)) {
            failToReach(rank, endpoints[rank].address);
        }
    }
}

void Meeting::failToReach(std::size_t rank, const Json& addresses) const {
    fail("gang.unreachable",
         {{"from", m_gang.hosts.at(m_gang.rank)}, {"to", m_gang.hosts.at(rank)}, {"addresses", addresses}});
}

std::string Meeting::proofOf(int rank) const {
    return Sha256().add("meeting " + std::to_string(rank) + " ").add(m_gang.secret).hex();
}

} // namespace thresher
