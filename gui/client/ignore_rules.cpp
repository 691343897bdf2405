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

/// The line, written so that libgit2 reads it as git does, and so that it cannot affect the lines after it.
std::string patternForLibgit2(std::string_view line) {
    // PowerShell appends UTF-16. For git a NUL ends the pattern, and for libgit2 the file.
    line = line.substr(0, line.find('\0'));
    const std::string lineEnd = line.ends_with('\r') ? "\r" : "";
    line.remove_suffix(lineEnd.size());
    std::string pattern;
    bool isEscaped = false;
    for (const char letter : line) {
        // libgit2 would trim these at the end of a line.
        if (!isEscaped && (letter == '\t' || letter == '\f' || letter == '\v')) {
            pattern += '\\';
        }
        pattern += letter;
        isEscaped = !isEscaped && letter == '\\';
    }
    // For git a pattern that ends in a backslash matches nothing. libgit2 would join it to the next line.
    return isEscaped ? "" : pattern + lineEnd;
}

} // namespace

void IgnoreRules::add(std::string_view fileText, const std::string& folder) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (fileText.starts_with(byteOrderMark)) {
        fileText.remove_prefix(byteOrderMark.size());
    }
    std::string patterns;
    for (const auto line : std::views::split(fileText, '\n')) {
        patterns += patternForLibgit2({line.begin(), line.end()}) + '\n';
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
