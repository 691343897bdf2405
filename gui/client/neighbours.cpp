#include "gui/client/neighbours.h"

#include "common/config/output_areas.h"
#include "gui/client/linked_code.h"

#include <algorithm>
#include <unordered_set>

namespace thresher {
namespace {

/// The names and the ways upward that a project's texts mention.
class Mentions {
public:
    void read(std::string_view text) {
        for (const char* sign : {"../", "\"..\"", "'..'", "parent", "dirname", "pardir", "cd .."}) {
            m_leadsUp = m_leadsUp || text.find(sign) != std::string_view::npos;
        }
        const auto isOfName = [](unsigned char c) { return std::isalnum(c) != 0 || c > 127 || c == '_' || c == '-'; };
        for (const auto* start = text.begin(); start != text.end();) {
            const auto* end = std::find_if_not(start, text.end(), isOfName);
            m_words.emplace(start, end);
            start = std::find_if(end, text.end(), isOfName);
        }
    }

    [[nodiscard]] bool leadsUp() const { return m_leadsUp; }

    /// Whether all words of that name come up, or all but the ending of a module's.
    [[nodiscard]] bool has(const fs::path& name) const {
        Mentions own;
        own.read((isSourceFile(name) ? name.stem() : name).string());
        return std::ranges::all_of(own.m_words,
                                   [&](const std::string& word) { return word.empty() || m_words.contains(word); });
    }

private:
    std::unordered_set<std::string> m_words;
    bool m_leadsUp = false;
};

bool mayNameFiles(const CodeListing::Entry& entry) {
    constexpr std::array endings{".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".gin", ".env", ".txt", ""};
    const fs::path path = entry.path;
    return entry.type == fs::file_type::regular && entry.size < 1'000'000 &&
           (isSourceFile(path) || std::ranges::count(endings, path.extension()) > 0);
}

} // namespace

std::map<std::string, std::string> neighboursOf(const CodeListing& code, const std::string& configText) {
    Mentions mentions;
    mentions.read(configText);
    for (const CodeListing::Entry& entry : code.entries) {
        if (mayNameFiles(entry)) {
            mentions.read(readFile(code.root / entry.path));
        }
    }

    std::map<std::string, std::string> links = code.ignoredLinks;
    fs::path inner = code.root;
    std::string way;
    for (int level = 0; level < levelsAboveProject && mentions.leadsUp() && inner.has_relative_path(); ++level) {
        std::error_code unreadable;
        const std::vector<fs::directory_entry> entries(fs::directory_iterator(inner.parent_path(), unreadable), {});
        // A name may also be put together, or come from a variable.
        const bool takesAll = level == 0 && entries.size() <= 100;
        for (const fs::directory_entry& entry : entries) {
            const fs::path name = entry.path().filename();
            if (mentions.has(name) || (takesAll && !name.native().starts_with('.'))) {
                // By its own name, the project must be the trial's copy.
                links[way + "../" + name.string()] = entry.path() == inner ? "" : entry.path().string();
            }
        }
        way += "../";
        inner = inner.parent_path();
    }
    return links;
}

} // namespace thresher
