#pragma once

#include "common/base/ids.h"
#include "common/os/files.h"

/// Byte streams: the Unix sockets and pipes that carry a link through ssh.
namespace thresher {

/// Replaces a socket that was left there. The listener does not block.
Descriptor listenAt(const fs::path& path);
/// Empty if nobody listens. The socket does not block.
Descriptor connectTo(const fs::path& path);
/// Waits for a connection. Empty once `stop` turns readable.
Descriptor acceptFrom(int listener, int stop);

/// Waits until the socket takes some of `bytes`, and gives their count: 0 if its peer has gone, or `stop` turns
/// readable.
std::size_t sendSome(int socket, std::string_view bytes, int stop = -1);
/// Waits for up to `most` bytes. Empty at the stream's end, once `stop` turns readable, or after `patience`, if that is
/// not negative.
std::string receiveSome(int socket, std::size_t most, int stop = -1, Millis patience = -1);

/// One direction of a relay.
struct Flow {
    int from = -1;
    int to = -1;
};

/// Copies both flows until either ends, `stop` turns readable, or nothing has come on the first for `longestSilence`.
/// The descriptors become non-blocking. SIGPIPE must be ignored or blocked.
void relay(Flow first, Flow second, int stop, Millis longestSilence);

} // namespace thresher
