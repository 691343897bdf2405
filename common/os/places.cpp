#include "common/os/places.h"

#include "common/base/message.h"
#include "common/os/crypto.h"
#include "common/os/process.h"

#include <algorithm>
#include <cerrno>

#include <sys/stat.h>
#include <unistd.h>

namespace thresher {
namespace {

/// False if the name is taken by anything but a folder that is this user's alone.
bool makeOwnFolder(const fs::path& folder) {
    struct stat status{};
    if ((::mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || ::lstat(folder.c_str(), &status) != 0) {
        failWithErrno(folder);
    }
    return S_ISDIR(status.st_mode) && status.st_uid == ::getuid() && (status.st_mode & 0077U) == 0;
}

} // namespace

fs::path programFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path sharedDataFolder() {
    return programFolder().parent_path() / "share" / "thresher";
}

fs::path bundledUvFolder() {
    return programFolder().parent_path() / "libexec/thresher/uv";
}

fs::path findRclone(const Environment& environment) {
    for (const fs::path& name : {programFolder().parent_path() / "libexec/thresher/rclone", fs::path("rclone"),
                                 expandHome("~/.local/bin/rclone"), expandHome("~/bin/rclone")}) {
        if (fs::path found = findProgram(name, environment); !found.empty()) {
            return found;
        }
    }
    return {};
}

fs::path socketFolder(const fs::path& stateFolder) {
    const std::string first = "/tmp/thresher-" + std::to_string(::getuid());
    fs::path root = first;
    for (int number = 2; !makeOwnFolder(root); ++number) {
        // On a file system that keeps no owners or modes, no name would do.
        if (number > 10'000) {
            fail("file.not_private", {{"path", first}});
        }
        root = first + "-" + std::to_string(number);
    }
    fs::path folder = root / Sha256().add(fs::weakly_canonical(stateFolder).string()).hex().substr(0, 16);
    createPrivateFolder(folder);
    return folder;
}

bool restoreSocketFolder(const fs::path& folder) {
    const bool isOwn = makeOwnFolder(folder.parent_path());
    if (isOwn) {
        createPrivateFolder(folder);
    }
    return isOwn;
}

fs::path originOf(const fs::path& stateFolder) {
    return stateFolder / "origin";
}

std::string agentEndpoint(const fs::path& stateFolder) {
    return "ipc://" + (socketFolder(stateFolder) / "agent").string();
}

fs::path agentLock(const fs::path& stateFolder) {
    return stateFolder / "agent.lock";
}

fs::path runsFolder(const fs::path& stateFolder) {
    return stateFolder / "runs";
}

fs::path environmentsFolder(const fs::path& stateFolder) {
    return stateFolder / "environments";
}

fs::path runLock(const fs::path& runFolder) {
    return runFolder / "lock";
}

bool hasAgentProcesses(const fs::path& stateFolder) {
    std::error_code absent;
    return isLocked(agentLock(stateFolder)) ||
           std::ranges::any_of(fs::directory_iterator(runsFolder(stateFolder), absent),
                               [](const auto& run) { return isLocked(runLock(run.path())); });
}

} // namespace thresher
