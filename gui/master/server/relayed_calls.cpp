#include "gui/master/server/relayed_calls.h"

#include "gui/master/server/envelope.h"

namespace thresher {

std::optional<IncomingCall> unwrapRelayed(Listener& socket, const Listener::Incoming& incoming, const Person& person) {
    const Envelope envelope = Envelope::opened(incoming.bytes);
    if (envelope.client == 0) {
        socket.send(incoming.peer, Envelope{}.sealed());
        return std::nullopt;
    }
    // The client's name is its number at the relay, followed by the relay's name.
    return IncomingCall{{.client = Envelope{envelope.client, incoming.peer}.sealed(),
                         .person = person.name,
                         .isAdmin = person.isAdmin,
                         .isRemote = true},
                        std::string(envelope.contents)};
}

std::string relayOf(const std::string& client) {
    return std::string(Envelope::opened(client).contents);
}

bool sendRelayed(Listener& socket, const std::string& client, std::string_view bytes) {
    return socket.send(relayOf(client), Envelope{Envelope::opened(client).client, bytes}.sealed());
}

} // namespace thresher
