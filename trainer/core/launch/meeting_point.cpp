#include "trainer/core/launch/meeting_point.h"

#include <chrono>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>

namespace thresher::core {
namespace {

auto resolve(const MeetingPoint& point) {
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = ::getaddrinfo(point.address.c_str(), std::to_string(point.port).c_str(), &hints, &found)) {
        throw std::runtime_error("The chief's address " + point.address + " is no good: " + ::gai_strerror(error));
    }
    return std::unique_ptr<addrinfo, decltype(&::freeaddrinfo)>(found, ::freeaddrinfo);
}

std::string describe(const MeetingPoint& point) {
    return point.address + ", port " + std::to_string(point.port);
}

} // namespace

MeetingPoint MeetingPoint::fromEnvironment() {
    const char* address = std::getenv("MASTER_ADDR");
    const char* port = std::getenv("MASTER_PORT");
    if (address == nullptr || port == nullptr) {
        throw std::runtime_error("Ranks need MASTER_ADDR and MASTER_PORT to find each other");
    }
    return {address, std::stoi(port)};
}

int MeetingPoint::listen() const {
    const auto target = resolve(*this);
    const int socket = ::socket(target->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int yes = 1;
    ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (::bind(socket, target->ai_addr, target->ai_addrlen) != 0 || ::listen(socket, SOMAXCONN) != 0) {
        const int error = errno;
        ::close(socket);
        throw std::system_error(error, std::generic_category(), "The chief cannot listen at " + describe(*this));
    }
    return socket;
}

void MeetingPoint::requireAnswer(const std::string& ownAddress) const {
    using namespace std::chrono_literals;
    const auto target = resolve(*this);
    const auto deadline = std::chrono::steady_clock::now() + 45s;
    int error = 0;
    while (std::chrono::steady_clock::now() < deadline) {
        const int socket = ::socket(target->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        const timeval patience{.tv_sec = 5};
        ::setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        error = ::connect(socket, target->ai_addr, target->ai_addrlen) == 0 ? 0 : errno;
        ::close(socket);
        if (error == 0 || error == ECONNREFUSED) {
            return;
        }
        std::this_thread::sleep_for(500ms);
    }
    // That is how connect reports the socket's own timeout.
    throw std::system_error(error == EINPROGRESS ? ETIMEDOUT : error, std::generic_category(),
                            "The host " + ownAddress + " cannot reach the chief at " + describe(*this));
}

} // namespace thresher::core
