#include "gui/client/ignore_rules.h"

#include <ranges>
#include <span>

#include <fnmatch.h>

namespace thresher {
namespace {

using Parts = std::span<const std::string>;

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (const auto part : std::views::split(text, separator)) {
        if (!part.empty()) {
            parts.emplace_back(part.begin(), part.end());
        }
    }
    return parts;
}

bool matches(Parts pattern, Parts path) {
    if (pattern.empty() || path.empty()) {
        return pattern.empty() && path.empty();
    }
    if (pattern.front() == "**") {
        return pattern.size() == 1 || matches(pattern.subspan(1), path) || matches(pattern, path.subspan(1));
    }
    return ::fnmatch(pattern.front().c_str(), path.front().c_str(), 0) == 0 &&
           matches(pattern.subspan(1), path.subspan(1));
}

} // namespace

void IgnoreRules::add(std::string_view fileText, const std::string& folder) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    fileText.remove_prefix(fileText.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    for (std::string line : split(fileText, '\n')) {
        while (line.ends_with('\r') || (line.ends_with(' ') && !line.ends_with("\\ "))) {
            line.pop_back();
        }
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        Rule rule{.folder = folder, .isNegated = line.starts_with('!'), .foldersOnly = line.ends_with('/')};
        line.erase(0, rule.isNegated ? 1 : 0);
        rule.parts = split(line, '/');
        // With no slash but a last one, it matches at any depth.
        if (rule.parts.size() == 1 && !line.starts_with('/')) {
            rule.parts.insert(rule.parts.begin(), "**");
        }
        m_rules.push_back(std::move(rule));
    }
}

std::optional<bool> IgnoreRules::ignores(const std::string& path, bool isFolder) const {
    for (const Rule& rule : std::views::reverse(m_rules)) {
        if ((isFolder || !rule.foldersOnly) && path.starts_with(rule.folder) &&
            matches(rule.parts, split(std::string_view(path).substr(rule.folder.size()), '/'))) {
            return !rule.isNegated;
        }
    }
    return std::nullopt;
}

} // namespace thresher
