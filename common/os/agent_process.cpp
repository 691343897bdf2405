#include "common/os/agent_process.h"

#include "common/base/message.h"
#include "common/os/places.h"

#include <algorithm>
#include <csignal>

namespace thresher {

bool stopAgentOfOtherBuild(const fs::path& stateFolder, const fs::path& program) {
    const fs::path lock = agentLock(stateFolder);
    bool isStopped = false;
    // The lock's file is empty while an agent starts, and the process may end at any moment. Callers look again.
    const Message unknown = errorOf([&] {
        const int pid = std::stoi(readFile(lock));
        const fs::path process = fs::path("/proc") / std::to_string(pid);
        // The id may be stale, so it counts only if that process has the lock's file open.
        const bool holdsLock = std::ranges::any_of(fs::directory_iterator(process / "fd"), [&](const auto& open) {
            std::error_code closed;
            return fs::equivalent(open.path(), lock, closed);
        });
        std::error_code removed;
        isStopped = holdsLock && !fs::equivalent(process / "exe", program, removed) && ::kill(pid, SIGTERM) == 0;
    });
    return !unknown && isStopped;
}

} // namespace thresher
