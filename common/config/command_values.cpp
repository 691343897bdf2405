#include "common/config/command_values.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

/// The first word, without its quotes. Empty if the shell has yet to fill it in.
std::string wordAt(std::string_view text, bool isInList) {
    // Values overlap, as in `--env=NAME=value`, so each needs a bound.
    constexpr std::size_t longest = 4096;
    text = text.substr(text.starts_with("\\\"") ? 1 : 0, longest);
    if (text.starts_with('\'')) {
        return std::string(text.substr(1, text.find('\'', 1) - 1));
    }
    const std::string_view ends = isInList ? " \t\r\n;&|<>()\"'\\," : " \t\r\n;&|<>()\"'\\";
    text = text.starts_with('"') ? text.substr(1, text.find_first_of("\"\\", 1) - 1)
                                 : text.substr(0, text.find_first_of(ends));
    return text.starts_with('$') || text.starts_with('`') ? "" : std::string(text);
}

void addFromText(std::vector<CommandValue>& values, std::string_view text) {
    for (std::size_t start = text.find_first_of(nameLetters); start < text.size();) {
        const std::size_t end = std::min(text.find_first_not_of(nameLetters, start), text.size());
        const std::string name(text.substr(start, end - start));
        const std::string_view rest = text.substr(end);
        if (rest.starts_with("://")) {
            values.push_back({"", wordAt(text.substr(start), false), true});
        } else if (rest.starts_with('=')) {
            // As in `--export=ALL,NAME=value,OTHER=value`.
            const bool isInList = start > 0 && (text[start - 1] == ',' || text[start - 1] == '=');
            values.push_back({name, wordAt(rest.substr(1), isInList), true});
        } else if (const auto next = rest.find_first_not_of(" \t\r\n\\"); name.starts_with('-') && next < rest.size()) {
            values.push_back({name, next == 0 ? "" : wordAt(rest.substr(next), false)});
        }
        start = text.find_first_of(nameLetters, end);
    }
}

} // namespace

std::vector<CommandValue> valuesInCommand(const Json& command) {
    std::vector<CommandValue> values;
    std::string before;
    for (const Json& part : command) {
        std::string text = part.is_string() ? part.get<std::string>() : part.dump();
        addFromText(values, text);
        // No shell reads an argument of a list, so its value goes on to its end.
        if (const auto equals = text.find_first_not_of(nameLetters); command.is_array()) {
            if (equals < text.size() && text[equals] == '=') {
                values.push_back({text.substr(0, equals), text.substr(equals + 1), true});
            }
            if (before.starts_with('-') && before.find_first_not_of(nameLetters) == std::string::npos) {
                values.push_back({before, text});
            }
        }
        before = std::move(text);
    }
    std::erase_if(values, [](const CommandValue& one) {
        const bool isNextOption = !one.isAssigned && one.value.starts_with('-');
        return one.value.empty() || one.value.starts_with("{{") || isNextOption;
    });
    return values;
}

} // namespace thresher
