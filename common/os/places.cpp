#include "common/os/places.h"

#include "common/base/message.h"
#include "common/os/crypto.h"
#include "common/os/process.h"

#include <algorithm>
#include <cerrno>

#include <sys/stat.h>
#include <unistd.h>

namespace thresher {

fs::path programFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path sharedDataFolder() {
    return programFolder().parent_path() / "share" / "thresher";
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
    const fs::path root = "/tmp/thresher-" + std::to_string(::getuid());
    struct stat status{};
    if ((::mkdir(root.c_str(), 0700) != 0 && errno != EEXIST) || ::lstat(root.c_str(), &status) != 0) {
        failWithErrno(root);
    }
    if (!S_ISDIR(status.st_mode) || status.st_uid != ::getuid() || (status.st_mode & 0077U) != 0) {
        fail("file.not_private", {{"path", root.string()}});
    }
    fs::path folder = root / Sha256().add(fs::weakly_canonical(stateFolder).string()).hex().substr(0, 16);
    createPrivateFolder(folder);
    return folder;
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
