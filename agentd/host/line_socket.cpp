#include "agentd/host/line_socket.h"

#include "common/os/stream.h"

#include <array>
#include <cerrno>
#include <cstring>

#include <sys/socket.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr std::size_t longestLine = std::size_t{16} << 20U;

} // namespace

Descriptor LineSocket::listen(const fs::path& path) {
    return listenAt(path);
}

std::optional<LineSocket> LineSocket::accept(int listener) {
    Descriptor socket(::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    return socket ? std::optional(LineSocket(std::move(socket))) : std::nullopt;
}

std::optional<LineSocket> LineSocket::connect(const fs::path& path) {
    Descriptor socket = connectTo(path);
    return socket ? std::optional(LineSocket(std::move(socket))) : std::nullopt;
}

std::vector<std::string> LineSocket::receive() {
    std::vector<std::string> lines;
    std::array<char, 1 << 16> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read
    // Bounded, so that a peer that never stops writing cannot starve the rest of the loop.
    for (int reads = 0; reads < 16 && !m_closed; ++reads) {
        const auto count = ::read(descriptor(), buffer.data(), buffer.size());
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
            break;
        }
        std::string_view bytes(buffer.data(), std::max<ssize_t>(count, 0));
        for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            lines.push_back(std::exchange(m_partial, {}).append(bytes.substr(0, end)));
            bytes.remove_prefix(end + 1);
        }
        m_partial += bytes;
        m_closed = count <= 0 || m_partial.size() > longestLine;
    }
    return lines;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the socket.
bool LineSocket::send(std::string line, int attachment) {
    line += '\n';
    iovec text{line.data(), line.size()};
    msghdr message{.msg_iov = &text, .msg_iovlen = 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof attachment)> control{};
    if (attachment >= 0) {
        message.msg_control = control.data();
        message.msg_controllen = control.size();
        cmsghdr* rights = CMSG_FIRSTHDR(&message);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(sizeof attachment);
        std::memcpy(CMSG_DATA(rights), &attachment, sizeof attachment);
    }
    return ::sendmsg(descriptor(), &message, MSG_NOSIGNAL) == std::ssize(line);
}

void LineSocket::queue(std::string_view line) {
    m_unsent.append(line).push_back('\n');
    m_closed = m_closed || m_unsent.size() > longestLine;
}

void LineSocket::sendQueued() {
    const auto count = m_unsent.empty() ? 0 : ::send(descriptor(), m_unsent.data(), m_unsent.size(), MSG_NOSIGNAL);
    if (count >= 0) {
        m_unsent.erase(0, count);
    } else if (errno != EAGAIN && errno != EINTR) {
        m_unsent.clear();
    }
}

} // namespace thresher
