#include "common/os/stream.h"

#include "common/os/clock.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace thresher {
namespace {

Descriptor openAt(const fs::path& path, int (*operation)(int, const sockaddr*, socklen_t)) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.native().copy(&address.sun_path[0], sizeof address.sun_path - 1);
    Descriptor socket(::socket(AF_UNIX, SOCK_STREAM, 0));
    ::fcntl(socket.get(), F_SETFD, FD_CLOEXEC);
    ::fcntl(socket.get(), F_SETFL, O_NONBLOCK);
    const bool opened = socket && operation(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    return opened ? std::move(socket) : Descriptor();
}

/// False if `stop` turns readable, or the patience ends first.
bool awaitEvent(int descriptor, short event, int stop, Millis patience = -1) {
    std::array sources{pollfd{descriptor, event, 0}, pollfd{stop, POLLIN, 0}};
    while (::poll(sources.data(), sources.size(), static_cast<int>(patience)) < 0 && errno == EINTR) {
    }
    return sources[0].revents != 0 && sources[1].revents == 0;
}

class Pump {
public:
    explicit Pump(Flow flow) : m_flow(flow) {
        for (const int end : {flow.from, flow.to}) {
            ::fcntl(end, F_SETFL, ::fcntl(end, F_GETFL) | O_NONBLOCK);
        }
    }

    [[nodiscard]] pollfd awaited() const {
        return m_pending.empty() ? pollfd{m_flow.from, POLLIN, 0} : pollfd{m_flow.to, POLLOUT, 0};
    }

    /// False at the end.
    bool move() {
        if (m_pending.empty()) {
            const auto count = ::read(m_flow.from, m_buffer.data(), m_buffer.size());
            if (count <= 0) {
                return count < 0 && (errno == EAGAIN || errno == EINTR);
            }
            m_pending = {m_buffer.data(), static_cast<std::size_t>(count)};
        }
        const auto count = ::write(m_flow.to, m_pending.data(), m_pending.size());
        m_pending.remove_prefix(std::max<ssize_t>(count, 0));
        return count >= 0 || errno == EAGAIN || errno == EINTR;
    }

private:
    Flow m_flow;
    std::vector<char> m_buffer = std::vector<char>(std::size_t{1} << 18U);
    std::string_view m_pending;
};

} // namespace

Descriptor listenAt(const fs::path& path) {
    ::unlink(path.c_str());
    Descriptor socket = openAt(path, ::bind);
    if (!socket || ::listen(socket.get(), SOMAXCONN) != 0) {
        failWithErrno(path);
    }
    return socket;
}

Descriptor connectTo(const fs::path& path) {
    return openAt(path, ::connect);
}

Descriptor acceptFrom(int listener, int stop) {
    if (!awaitEvent(listener, POLLIN, stop)) {
        return {};
    }
    Descriptor connection(::accept(listener, nullptr, nullptr));
    ::fcntl(connection.get(), F_SETFD, FD_CLOEXEC);
    return connection;
}

std::size_t sendSome(int socket, std::string_view bytes, int stop) {
    while (awaitEvent(socket, POLLOUT, stop)) {
        const auto count = ::send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0 || (errno != EAGAIN && errno != EINTR)) {
            return std::max<ssize_t>(count, 0);
        }
    }
    return 0;
}

std::string receiveSome(int socket, std::size_t most, int stop, Millis patience) {
    if (!awaitEvent(socket, POLLIN, stop, patience)) {
        return {};
    }
    std::string bytes(most, '\0');
    bytes.resize(std::max<ssize_t>(::read(socket, bytes.data(), bytes.size()), 0));
    return bytes;
}

void relay(Flow first, Flow second, int stop, Millis longestSilence) {
    Pump one(first);
    Pump other(second);
    for (Millis lastHeard = steadyClock(); steadyClock() - lastHeard < longestSilence;) {
        std::array sources{one.awaited(), other.awaited(), pollfd{stop, POLLIN, 0}};
        ::poll(sources.data(), sources.size(), 10'000);
        if (sources[2].revents != 0 || (sources[0].revents != 0 && !one.move()) ||
            (sources[1].revents != 0 && !other.move())) {
            return;
        }
        lastHeard = sources[0].revents != 0 ? steadyClock() : lastHeard;
    }
}

} // namespace thresher
