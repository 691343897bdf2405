#include "gui/client/ignore_rules.h"

#include <git2.h>
#include <git2/sys/repository.h>

#include <mutex>
#include <ranges>
#include <stdexcept>

namespace thresher {
namespace {

void checkGit(int status) {
    if (status < 0) {
        const git_error* error = git_error_last();
        throw std::runtime_error(std::string("libgit2: ") + (error != nullptr ? error->message : "unknown error"));
    }
}

void startGitWithoutSettings() {
    checkGit(git_libgit2_init());
    for (const int level : {GIT_CONFIG_LEVEL_SYSTEM, GIT_CONFIG_LEVEL_XDG, GIT_CONFIG_LEVEL_GLOBAL}) {
        checkGit(git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, ""));
    }
}

/// A repository that exists only in memory, to hold the patterns.
std::shared_ptr<git_repository> repositoryWith(const std::string& patterns) {
    static std::once_flag started;
    std::call_once(started, startGitWithoutSettings);
    git_repository* created = nullptr;
    checkGit(git_repository_new(&created));
    std::shared_ptr<git_repository> repository(created, git_repository_free);
    checkGit(git_ignore_add_rule(created, patterns.c_str()));
    return repository;
}

bool isIgnoredIn(git_repository& repository, const std::string& path) {
    int isIgnored = 0;
    checkGit(git_ignore_path_is_ignored(&isIgnored, &repository, path.c_str()));
    return isIgnored != 0;
}

} // namespace

void IgnoreRules::add(std::string_view fileText, const std::string& folder) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (fileText.starts_with(byteOrderMark)) {
        fileText.remove_prefix(byteOrderMark.size());
    }
    // Unlike git, libgit2 trims the tabs that end a line, unless they are escaped.
    std::string patterns;
    for (const char letter : fileText) {
        if (letter == '\t' && !patterns.ends_with('\\')) {
            patterns += '\\';
        }
        patterns += letter;
    }
    // Unlike git, libgit2 drops a `!name` that undoes no earlier line of the same file. The `*` prevents that.
    m_files.push_back({folder, repositoryWith("*\n!*\n" + patterns), repositoryWith("*\n" + patterns)});
}

std::optional<bool> IgnoreRules::ignores(const std::string& path, bool isFolder) const {
    for (const RuleFile& file : std::views::reverse(m_files)) {
        if (!path.starts_with(file.folder)) {
            continue;
        }
        const std::string within = path.substr(file.folder.size()) + (isFolder ? "/" : "");
        if (isIgnoredIn(*file.keepingByDefault, within)) {
            return true;
        }
        if (!isIgnoredIn(*file.ignoringByDefault, within)) {
            return false;
        }
    }
    return std::nullopt;
}

} // namespace thresher
