#pragma once

#include "common/os/files.h"
#include "common/wire/host_report.h"

/// TCP over IPv4, between the hosts of one run.
namespace thresher {

/// The addresses of the interfaces that are up, with loopback last.
std::vector<NetworkAddress> networkAddresses();

/// On a port that the system picks. An empty address means all of them.
Descriptor listenOnAnyPort(const std::string& address);
/// Empty if it is refused, or unanswered for `patience`.
Descriptor connectOverTcp(const std::string& address, int port, Millis patience);

struct Endpoint {
    std::string address;
    int port = 0;
    THRESHER_FIELDS(Endpoint, address, port)
};

/// This end of a socket.
Endpoint endpointOf(int socket);

} // namespace thresher
