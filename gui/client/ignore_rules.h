#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

struct git_repository;

namespace thresher {

/// Patterns in the syntax of .gitignore, matched by libgit2. The last one that matches decides. Only the patterns that
/// are added count: no repository is opened, and none of the user's settings for git is read.
class IgnoreRules {
public:
    /// `folder` is where the file lies, relative to the root: empty, or ending in a slash.
    void add(std::string_view fileText, const std::string& folder);
    /// `path` is relative to the root. Nothing if no pattern matches. Its parent folders are not looked at.
    [[nodiscard]] std::optional<bool> ignores(const std::string& path, bool isFolder) const;

private:
    /// libgit2 answers only yes or no. A file's patterns are therefore held twice, behind opposite defaults, and a path
    /// for which the answers differ is one that no pattern matches.
    struct RuleFile {
        std::string folder;
        std::shared_ptr<git_repository> keepingByDefault;
        std::shared_ptr<git_repository> ignoringByDefault;
    };
    std::vector<RuleFile> m_files;
};

} // namespace thresher
