#include "agentd/host/network.h"

#include <algorithm>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>

namespace thresher {
namespace {

sockaddr_in socketAddress(const std::string& address, int port) {
    sockaddr_in result{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
    ::inet_pton(AF_INET, address.c_str(), &result.sin_addr);
    return result;
}

std::string addressText(const sockaddr_in& address) {
    std::array<char, INET_ADDRSTRLEN> text{};
    ::inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
    return text.data();
}

Descriptor tcpSocket() {
    return Descriptor(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
}

} // namespace

std::vector<NetworkAddress> networkAddresses() {
    ifaddrs* first = nullptr;
    std::vector<NetworkAddress> addresses;
    ::getifaddrs(&first);
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET && (entry->ifa_flags & IFF_UP) != 0) {
            addresses.push_back({entry->ifa_name, addressText(*reinterpret_cast<sockaddr_in*>(entry->ifa_addr))});
        }
    }
    ::freeifaddrs(first);
    std::ranges::stable_partition(addresses,
                                  [](const NetworkAddress& one) { return !one.address.starts_with("127."); });
    return addresses;
}

Descriptor listenOnAnyPort(const std::string& address) {
    const sockaddr_in own = socketAddress(address, 0);
    Descriptor socket = tcpSocket();
    if (::bind(socket.get(), reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
        ::listen(socket.get(), SOMAXCONN) != 0) {
        failWithErrno(address + ":*");
    }
    return socket;
}

Descriptor connectOverTcp(const std::string& address, int port, Millis patience) {
    const sockaddr_in peer = socketAddress(address, port);
    Descriptor socket = tcpSocket();
    if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&peer), sizeof peer) != 0 && errno != EINPROGRESS) {
        return {};
    }
    pollfd settled{socket.get(), POLLOUT, 0};
    ::poll(&settled, 1, static_cast<int>(patience));
    return settled.revents == POLLOUT ? std::move(socket) : Descriptor();
}

Endpoint endpointOf(int socket) {
    sockaddr_in own{};
    socklen_t size = sizeof own;
    ::getsockname(socket, reinterpret_cast<sockaddr*>(&own), &size);
    return {addressText(own), ntohs(own.sin_port)};
}

} // namespace thresher
