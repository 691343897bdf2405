#pragma once

#include "common/base/ids.h"
#include "common/os/files.h"

/// Byte streams: the Unix sockets and pipes that carry a link through ssh.
namespace thresher {

/// Replaces a socket that was left there. It does not block.
Descriptor listenAt(const fs::path& path);
/// Empty if nobody listens. It does not block.
Descriptor connectTo(const fs::path& path);

/// One direction of a relay.
struct Flow {
    int from = -1;
    int to = -1;
};

/// Copies both flows until either ends, `stop` turns readable, or nothing has come on the first for `longestSilence`.
/// It makes the descriptors non-blocking. SIGPIPE must be ignored or blocked.
void relay(Flow first, Flow second, int stop, Millis longestSilence);

} // namespace thresher
