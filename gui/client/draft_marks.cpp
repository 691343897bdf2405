#include "gui/client/draft_marks.h"

#include "common/config/yaml.h"
#include "common/messages/wording.h"

#include <iconv.h>

#include <algorithm>
#include <memory>

namespace thresher {
namespace {

/// Between UTF-8 and UTF-16, neither of which is more than twice as long as the other.
std::string recoded(std::string bytes, const char* from, const char* to) {
    const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open(to, from), iconv_close);
    std::string result(2 * bytes.size(), '\0');
    char* input = bytes.data();
    char* output = result.data();
    std::size_t inputLeft = bytes.size();
    std::size_t outputLeft = result.size();
    iconv(converter.get(), &input, &inputLeft, &output, &outputLeft);
    if (inputLeft != 0) {
        refuse("yaml.not_utf8");
    }
    result.resize(result.size() - outputLeft);
    return result;
}

/// What a byte order mark declares; null without one of UTF-16.
const char* wideEncodingOf(std::string_view bytes) {
    if (bytes.starts_with("\xfe\xff")) {
        return "UTF-16BE";
    }
    return bytes.starts_with("\xff\xfe") ? "UTF-16LE" : nullptr;
}

/// A config's lines in UTF-8, each with its own end, and the way back to the bytes that the config had.
class ConfigLines {
public:
    explicit ConfigLines(const std::string& bytes) : m_wideEncoding(wideEncodingOf(bytes)) {
        const std::string text = m_wideEncoding != nullptr ? recoded(bytes, m_wideEncoding, "UTF-8") : bytes;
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
        return m_wideEncoding != nullptr ? recoded(text, "UTF-8", m_wideEncoding) : text;
    }

private:
    const char* m_wideEncoding;
    std::vector<Line> m_lines;
};

// trainer/python/thresher/drafting/draft.py writes these.
constexpr std::string_view objectiveMark = "  # Test may replace the guess ";
constexpr std::string_view patternStart = "# checkpoint_pattern:";
constexpr std::string_view patternMark = "  # Test fills this in.";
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
    const Json written = root->toJson();
    std::ranges::for_each(overrides, [&](const std::string& one) { applyOverride(*root, one, errors); });
    const Json config = root->toJson();
    const auto isOverruled = [&](const char* key) { return valueAt(config, key) != valueAt(written, key); };
    // What is learnt from another script, or by reading it otherwise, does not hold for the file.
    if (valueAt(config, "metrics.source") == "none" ||
        std::ranges::any_of(std::array{"entrypoint", "context", "metrics", "args_style"}, isOverruled)) {
        return {};
    }
    const auto isOpen = [&](const char* key) { return std::ranges::count(root->children, key, &YamlNode::key) == 0; };
    MarkedLines marked;
    for (auto& [line, end] : lines.all()) {
        if (line.starts_with(patternStart) && line.ends_with(patternMark) && isOpen("checkpoint_pattern")) {
            marked.pattern = &line;
        } else if (line.starts_with(resumeStart) && line.ends_with(resumeMark) && isOpen("resume_args")) {
            marked.resume = &line;
        }
    }
    if (isOverruled("checkpoint_pattern") ||
        (marked.pattern == nullptr && root->find("checkpoint_pattern") == nullptr)) {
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

} // namespace

OpenLines openLinesOf(const std::string& config, const std::vector<std::string>& overrides) {
    ConfigLines lines(config);
    const MarkedLines marked = markedLinesOf(lines, overrides);
    std::string guess;
    if (marked.pattern != nullptr) {
        guess = marked.pattern->substr(0, marked.pattern->size() - patternMark.size()).substr(patternStart.size());
        guess.erase(0, guess.find_first_not_of(' '));
    }
    return {marked.objective != nullptr, marked.pattern != nullptr, marked.resume != nullptr, guess};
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

} // namespace thresher
