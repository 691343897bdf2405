#pragma once

#include "gui/master/server/client_listener.h"

namespace thresher {

/// Unwraps what a relay has sent on behalf of `person`. A ping is answered here, and gives nothing.
std::optional<IncomingCall> unwrapRelayed(Listener& socket, const Listener::Incoming& incoming, const Person& person);

/// For a client that `unwrapRelayed` has named: the peer that is its relay.
std::string relayOf(const std::string& client);
bool sendRelayed(Listener& socket, const std::string& client, std::string_view bytes);

} // namespace thresher
