#include "gui/client/git_state.h"

#include "common/os/process.h"

#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace thresher {
namespace {

/// Its output, or the first `enough` bytes and a little more.
std::string askGit(const fs::path& folder, std::vector<std::string> words, std::size_t enough) {
    constexpr int patience = 5000;
    if (findProgram("git", currentEnvironment()).empty()) {
        return {};
    }
    words.insert(words.begin(), {"git", "--no-optional-locks", "-c", "core.fsmonitor=", "-C", folder.string()});
    auto [ours, theirs] = socketPair();
    const File nothing("/dev/null", O_RDWR);
    const ChildProcess git(words, currentEnvironment(), {nothing.descriptor(), theirs.get(), nothing.descriptor()});
    theirs = {};
    std::string text;
    std::array<char, 4096> buffer{};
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

std::vector<std::string> trackedFilesIn(const fs::path& folder) {
    std::vector<std::string> paths;
    std::istringstream listing(askGit(folder, {"ls-files", "-z"}, SIZE_MAX));
    for (std::string path; std::getline(listing, path, '\0');) {
        paths.push_back(path);
    }
    return paths;
}

GitState gitStateOf(const fs::path& folder) {
    GitState state;
    std::istringstream lines(
        askGit(folder, {"status", "--porcelain=v2", "--branch", "--no-ahead-behind", "--", "."}, 4096));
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
