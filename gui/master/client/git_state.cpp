#include "gui/master/client/git_state.h"

#include "common/process.h"

#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

std::string gitStatusOf(const fs::path& folder) {
    constexpr int patience = 5000;
    constexpr std::size_t enough = 4096;
    auto [ours, theirs] = socketPair();
    const File nothing("/dev/null", O_RDWR);
    const ChildProcess git({"git", "--no-optional-locks", "-c", "core.fsmonitor=", "-C", folder.string(), "status",
                            "--porcelain=v2", "--branch", "--no-ahead-behind", "--", "."},
                           currentEnvironment(), {nothing.descriptor(), theirs.get(), nothing.descriptor()});
    theirs = {};
    std::string text;
    std::array<char, enough> buffer{};
    for (pollfd readable{ours.get(), POLLIN, 0}; text.size() < enough && ::poll(&readable, 1, patience) > 0;) {
        const auto count = ::read(ours.get(), buffer.data(), buffer.size());
        if (count <= 0) {
            break;
        }
        text.append(buffer.data(), count);
    }
    return text;
}

} // namespace

GitState gitStateOf(const fs::path& folder) {
    if (findProgram("git", currentEnvironment()).empty()) {
        return {};
    }
    GitState state;
    std::istringstream lines(gitStatusOf(folder));
    for (std::string line; std::getline(lines, line);) {
        // Its words for "none" are in brackets, such as (initial) and (detached).
        const std::string value = line.ends_with(')') ? "" : line.substr(line.rfind(' ') + 1);
        if (line.starts_with("# branch.oid ")) {
            state.commit = value;
        } else if (line.starts_with("# branch.head ")) {
            state.branch = value;
        } else if (!line.starts_with('#')) {
            state.hasChanges = true;
        }
    }
    return state.commit.empty() ? GitState{} : state;
}

} // namespace thresher
