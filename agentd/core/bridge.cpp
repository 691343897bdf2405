#include "agentd/core/bridge.h"

#include "agentd/host/process_table.h"
#include "common/base/message.h"
#include "common/os/clock.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "common/os/stream.h"

#include <algorithm>
#include <csignal>
#include <iostream>
#include <thread>

#include <unistd.h>

namespace thresher {
namespace {

constexpr Millis agentPatience = 60'000;
/// The master pings every second, so it has gone, and sshd may not notice for hours.
constexpr Millis masterSilence = 120'000;

/// The process that holds the folder's lock, if it is another build's agent; else 0.
int otherAgent(const fs::path& state) {
    int pid = 0;
    errorOf([&] {
        const int written = std::stoi(readFile(agentLock(state)));
        const fs::path process = fs::path("/proc") / std::to_string(written);
        // The id may be stale for a moment, so it counts only if that process has the lock's file open.
        const bool holdsLock = std::ranges::any_of(fs::directory_iterator(process / "fd"), [&](const auto& open) {
            std::error_code closed;
            return fs::equivalent(open.path(), agentLock(state), closed);
        });
        std::error_code removed;
        pid = holdsLock && !fs::equivalent(process / "exe", "/proc/self/exe", removed) ? written : 0;
    });
    return pid;
}

void startAgent(const fs::path& state, bool mayUseSystemd) {
    const Environment environment = currentEnvironment();
    std::vector<std::string> command{programFolder() / "thresher-agentd", "--state", state, "--leave-when-idle"};
    // Where logind kills a session's processes at logout, a user who lingers has a place outside of any session.
    const fs::path systemdRun = findProgram("systemd-run", environment);
    if (std::error_code unknowable; mayUseSystemd && !systemdRun.empty() &&
                                    fs::exists("/var/lib/systemd/linger/" + ownerOfFile(state), unknowable)) {
        command.insert(command.begin(), {systemdRun, "--user", "--scope", "--quiet"});
    }
    startDetached(command, environment, state / "agent.log");
}

Descriptor reachAgent(const fs::path& state) {
    constexpr Millis startAllowance = 3000;
    const Millis began = steadyClock();
    Millis started = 0;
    for (int starts = 0; starts < 3 && steadyClock() - began < agentPatience;
         std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        if (!isLocked(agentLock(state))) {
            if (starts == 0 || steadyClock() - started > startAllowance) {
                startAgent(state, starts++ == 0);
                started = steadyClock();
            }
        } else if (const int other = otherAgent(state); other != 0) {
            ::kill(other, SIGTERM);
        } else if (Descriptor socket = connectTo(socketFolder(state) / "agent")) {
            return socket;
        }
    }
    fail("agent.does_not_start", {{"cause", lastLineOf(readFile(state / "agent.log"))}});
}

} // namespace

void runBridge(const fs::path& state) {
    createPrivateFolder(state);
    const Descriptor agent = reachAgent(fs::canonical(state));
    std::ignore = std::signal(SIGPIPE, SIG_IGN);
    std::cout << "\n@thresher ready\n" << std::flush;
    relay({STDIN_FILENO, agent.get()}, {agent.get(), STDOUT_FILENO}, -1, masterSilence);
}

} // namespace thresher
