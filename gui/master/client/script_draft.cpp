#include "gui/master/client/script_draft.h"

#include "common/config/yaml.h"
#include "common/places.h"
#include "common/process.h"
#include "common/wire/output_areas.h"

#include <algorithm>
#include <iterator>
#include <regex>
#include <sstream>

namespace thresher {
namespace {

/// Every name on its lines that import something.
std::set<std::string> importedNames(const std::string& source) {
    std::set<std::string> names;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        line = line.substr(0, line.find('#'));
        std::ranges::replace_if(
            line, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_' && letter < 128; }, ' ');
        std::istringstream text(line);
        std::set<std::string> words(std::istream_iterator<std::string>(text), {});
        if (words.contains("import") || words.contains("import_module") || words.contains("THRESHER_SOCKET")) {
            names.merge(words);
        }
    }
    return names;
}

/// A config's lines in UTF-8, each with its own end, and the way back to the bytes that it had.
class ConfigLines {
public:
    explicit ConfigLines(const std::string& bytes)
        : m_isBigEndian(bytes.starts_with("\xfe\xff")), m_isWide(m_isBigEndian || bytes.starts_with("\xff\xfe")) {
        const std::string text = m_isWide ? fromWide(bytes) : bytes;
        for (std::size_t begin = 0; begin < text.size();) {
            const std::size_t end = std::min(text.find('\n', begin), text.size() - 1) + 1;
            const std::string line = text.substr(begin, end - begin);
            const std::size_t length = line.find_last_not_of("\r\n") + 1;
            m_lines.push_back({line.substr(0, length), line.substr(length)});
            begin = end;
        }
    }

    struct Line {
        std::string text;
        std::string end;
    };
    std::vector<Line>& all() { return m_lines; }

    [[nodiscard]] std::string bytes() const {
        std::string text;
        std::ranges::for_each(m_lines, [&](const Line& line) { text += line.text + line.end; });
        return m_isWide ? toWide(text) : text;
    }

private:
    /// A path is the standard library's one remaining way between the two encodings.
    [[nodiscard]] std::string fromWide(const std::string& bytes) const {
        std::u16string units;
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
            const auto byte = [&](bool isSecond) { return static_cast<unsigned char>(bytes[at + (isSecond ? 1 : 0)]); };
            units += static_cast<char16_t>((byte(!m_isBigEndian) * 256) + byte(m_isBigEndian));
        }
        try {
            return fs::path(units).string();
        } catch (const fs::filesystem_error&) {
            // What cannot be read has no marks, and so is never written.
            return "";
        }
    }

    [[nodiscard]] std::string toWide(const std::string& text) const {
        std::string bytes;
        for (const char16_t unit : fs::path(text).u16string()) {
            const auto high = static_cast<char>(unit / 256);
            const auto low = static_cast<char>(unit % 256);
            bytes += m_isBigEndian ? std::string{high, low} : std::string{low, high};
        }
        return bytes;
    }

    bool m_isBigEndian;
    bool m_isWide;
    std::vector<Line> m_lines;
};

// trainer/python/thresher/drafting/draft.py writes these.
constexpr std::string_view objectiveMark = "  # Test may replace the guess ";
constexpr std::string_view patternLine = "# checkpoint_pattern:  # Test fills this in.";
constexpr std::string_view resumeStart = "# resume_args: ";
constexpr std::string_view resumeMark = "  # Test tries this.";

/// The open lines among a config's; null for one that is not.
struct MarkedLines {
    std::string* objective = nullptr;
    std::string* pattern = nullptr;
    std::string* resume = nullptr;
};

/// The mark repeats the guess, so that a change of the value shows.
bool holdsItsGuess(const std::string& line) {
    constexpr std::string_view key = "metric: ";
    const std::size_t begin = line.find_first_not_of(' ') + key.size();
    const std::size_t end = line.find(objectiveMark);
    return end != std::string::npos && end > begin && line.substr(begin - key.size()).starts_with(key) &&
           line.substr(end + objectiveMark.size()) == line.substr(begin, end - begin) + ".";
}

MarkedLines markedLinesOf(ConfigLines& lines, const std::vector<std::string>& overrides) {
    std::vector<Diagnostic> errors;
    auto root = parseYaml(lines.bytes(), errors);
    if (!root || !root->isMap()) {
        return {};
    }
    std::ranges::for_each(overrides, [&](const std::string& one) { applyOverride(*root, one, errors); });
    const Json config = root->toJson();
    if (valueAt(config, "metrics.source") == "none") {
        return {};
    }
    const auto isOpen = [&](const char* key) { return std::ranges::count(root->children, key, &YamlNode::key) == 0; };
    MarkedLines marked;
    for (auto& [line, end] : lines.all()) {
        if (line == patternLine && isOpen("checkpoint_pattern")) {
            marked.pattern = &line;
        } else if (line.starts_with(resumeStart) && line.ends_with(resumeMark) && isOpen("resume_args")) {
            marked.resume = &line;
        }
    }
    if (marked.pattern == nullptr && root->find("checkpoint_pattern") == nullptr) {
        marked.resume = nullptr;
    }
    // A direction or a target belongs to the metric that it was written for.
    const YamlNode* searcher = root->find("searcher");
    const YamlNode* metric = searcher == nullptr ? nullptr : searcher->find("metric");
    if (metric != nullptr && searcher->find("smaller_is_better") == nullptr && searcher->find("target") == nullptr) {
        const int number = metric->location.line;
        if (number > 0 && number <= std::ssize(lines.all()) && holdsItsGuess(lines.all()[number - 1].text)) {
            marked.objective = &lines.all()[number - 1].text;
        }
    }
    return marked;
}

std::string yamlWord(const std::string& text) {
    const std::string written = writeYaml(text);
    const std::string line = written.substr(0, written.find('\n'));
    return line.size() + 1 >= written.size() ? line : toStrictJson(text);
}

bool hasDigit(const std::string& name) {
    return name.find_first_of("0123456789") != std::string::npos;
}

/// For the name of a model's file, or of a numbered folder; empty for any other.
std::string namePatternFor(const std::string& name, bool isFolder) {
    static const std::regex numbered("((global_?)?(checkpoint|ckpt|step|epoch|iter)[-_=]?)[0-9]+", std::regex::icase);
    static const std::regex weights(R"(.+?(\.(pth?\.tar|pth?|ckpt|safetensors|h5|hdf5|keras|pdparams))$)");
    // Data is kept in these formats too.
    static const std::regex named(
        R"(.*(model|checkpoint|ckpt|weights|agent|policy).*(\.(pkl|pickle|joblib|zip|bin|tar|npz|msgpack|cbm|ubj)))");
    static const std::regex plain(R"(.*(model)(\.(txt|json)))");
    std::smatch parts;
    if (isFolder) {
        return std::regex_match(name, parts, numbered) ? parts.str(1) + "*" : "";
    }
    if (std::regex_match(name, parts, weights)) {
        return "*" + parts.str(1);
    }
    if (std::regex_match(name, parts, named)) {
        return "*" + parts.str(1) + "*" + parts.str(2);
    }
    return std::regex_match(name, parts, plain) ? "*" + parts.str(1) + parts.str(2) : "";
}

/// Empty unless it is a model, or a part of one.
std::string patternFor(const api::OutputFile& file) {
    static const std::regex ofData(R"((.*/)?\.?(data|datasets?|cache|wandb)/.*)", std::regex::icase);
    const OutputArea* area = file.isInCheckpoint ? nullptr : outputAreaOf(file.stored.path);
    const bool isInOutputFolder = area == nullptr || area->name == "output";
    const std::string path = file.stored.path.substr(area == nullptr ? 0 : area->name.size() + 1);
    if ((!isInOutputFolder && area->name != "code" && area->name != "up1") || std::regex_match(path, ofData)) {
        return "";
    }
    std::vector<std::string> parts;
    std::ranges::transform(fs::path(path), std::back_inserter(parts), [](const fs::path& one) { return one.string(); });
    std::string name = parts.empty() ? "" : namePatternFor(parts.back(), false);
    if (name.empty()) {
        return "";
    }
    parts.pop_back();
    const auto folder = std::ranges::find_if(parts, [](const auto& one) { return !namePatternFor(one, true).empty(); });
    name = folder == parts.end() ? name : namePatternFor(*folder, true);
    parts.erase(folder, parts.end());
    if (isInOutputFolder) {
        return (parts.empty() ? "{{output_dir}}/" : "{{output_dir}}/**/") + name;
    }
    // Folders are often named after the time or the hyperparameters. `**` would search the project's data as well.
    std::string pattern = area->name == "up1" ? "../" : "";
    for (const std::string& part : parts) {
        const bool isFixed =
            &part == parts.data() && !hasDigit(part) && part.find_first_of("*?[{") == std::string::npos;
        pattern += isFixed ? part + "/" : "*/";
    }
    return pattern + name;
}

} // namespace

bool usesCoreApi(const CodeListing& code, const std::string& script) {
    std::multimap<std::string, std::string> unread;
    std::vector<std::string> reached;
    for (const CodeListing::Entry& entry : code.entries) {
        const fs::path path = entry.path;
        if (entry.type != fs::file_type::regular || path.extension() != ".py") {
            continue;
        }
        if (script.empty() || entry.path == script) {
            reached.push_back(entry.path);
        } else {
            unread.emplace(path.stem() == "__init__" ? path.parent_path().filename() : path.stem(), entry.path);
        }
    }
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const std::string& name : importedNames(readFile(code.root / reached[next]))) {
            if (name == "thresher" || name == "determined" || name == "THRESHER_SOCKET") {
                return true;
            }
            while (const auto file = unread.extract(name)) {
                reached.push_back(file.mapped());
            }
        }
    }
    return false;
}

std::vector<std::string> pythonModule(const std::string& name) {
    // Not `-m`, which would put the current folder first on Python's path.
    return {"python3",
            "-B",
            "-c",
            "import runpy, sys; sys.path[0] = sys.argv.pop(1); runpy.run_module(sys.argv.pop(1), run_name='__main__')",
            sharedDataFolder() / "python",
            name};
}

std::string draftConfigFor(const fs::path& script, const fs::path& configFolder) {
    if (findProgram("python3", currentEnvironment()).empty()) {
        fail("draft.failed", {{"path", script.string()}, {"cause", Message{"draft.no_python"}}});
    }
    std::vector<std::string> command = pythonModule("thresher.drafting");
    command.push_back(fs::absolute(script));
    command.push_back(configFolder.empty() ? fs::absolute(script).parent_path() : fs::absolute(configFolder));
    const auto [hasSucceeded, output] = runCommand(command);
    constexpr std::string_view mark = "@thresher draft\n";
    const auto begin = output.rfind(mark);
    if (!hasSucceeded || begin == std::string::npos) {
        refuse("draft.failed", {{"path", script.string()}, {"cause", lastLineOf(output)}});
    }
    return output.substr(0, output.rfind("@thresher end")).substr(begin + mark.size());
}

OpenLines openLinesOf(const std::string& config, const std::vector<std::string>& overrides) {
    ConfigLines lines(config);
    const MarkedLines marked = markedLinesOf(lines, overrides);
    return {marked.objective != nullptr, marked.pattern != nullptr, marked.resume != nullptr};
}

std::string completedDraft(const std::string& config, const DraftAnswers& answers) {
    ConfigLines lines(config);
    const auto [objective, pattern, resume] = markedLinesOf(lines, {});
    if (objective != nullptr && answers.objective) {
        *objective = objective->substr(0, objective->find("metric: ")) + "metric: " + yamlWord(*answers.objective);
    }
    if (pattern != nullptr && answers.pattern) {
        *pattern = answers.pattern->empty() ? "# checkpoint_pattern:  # " + wording({"draft.saved_nothing"})
                                            : "checkpoint_pattern: " + yamlWord(*answers.pattern);
    }
    if (resume != nullptr && answers.resumeFlaw) {
        resume->resize(resume->size() - resumeMark.size());
        *resume = *answers.resumeFlaw ? *resume + "  # " + wording(*answers.resumeFlaw) : resume->substr(2);
    }
    return objective != nullptr || pattern != nullptr || resume != nullptr ? lines.bytes() : config;
}

std::string checkpointPatternFor(const std::vector<api::OutputFile>& outputs) {
    std::map<std::string, std::int64_t> sizes;
    for (const api::OutputFile& file : outputs) {
        if (const std::string pattern = patternFor(file); !pattern.empty()) {
            sizes[pattern] += file.stored.size;
        }
    }
    // Numbered folders are what a script resumes from, where it also leaves a final model beside them.
    const auto largest = std::ranges::max_element(
        sizes, {}, [](const auto& one) { return std::pair(one.first.ends_with('*'), one.second); });
    return largest == sizes.end() ? "" : largest->first;
}

} // namespace thresher
