#pragma once

#include <optional>
#include <string>
#include <vector>

namespace thresher {

/// Patterns in the syntax of .gitignore. The last one that matches decides.
class IgnoreRules {
public:
    /// `folder` is where the file lies, relative to the root: empty, or ending in a slash.
    void add(std::string_view fileText, const std::string& folder);
    /// `path` is relative to the root. Nothing if no pattern matches. Its parent folders are not looked at.
    [[nodiscard]] std::optional<bool> ignores(const std::string& path, bool isFolder) const;

private:
    struct Rule {
        std::string folder;
        std::vector<std::string> parts;
        bool isNegated = false;
        bool foldersOnly = false;
    };
    std::vector<Rule> m_rules;
};

} // namespace thresher
