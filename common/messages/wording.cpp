#include "common/messages/wording.h"

#include "common/messages/catalog.h"

#include <algorithm>

namespace thresher {
namespace {

std::string argumentText(const Json& argument, const Translator& translate, char decimalPoint) {
    if (argument.is_object() && argument.contains("code")) {
        return wording(argument.get<Message>(), translate, decimalPoint);
    }
    if (!argument.is_array()) {
        std::string text = displayText(argument);
        // Sizes come as the words of `sizeText`.
        const bool isSize = text.ends_with("iB") && text.find_first_not_of("0123456789. KMGTiB") == std::string::npos;
        std::ranges::replace(text, '.', argument.is_number() || isSize ? decimalPoint : '.');
        return text;
    }
    std::string list;
    for (const Json& item : argument) {
        const char* separator = item.is_object() ? "\n" : ", ";
        list += (list.empty() ? "" : separator) + argumentText(item, translate, decimalPoint);
    }
    return list;
}

} // namespace

std::string wording(const Message& message, const Translator& translate, char decimalPoint) {
    if (!message) {
        return {};
    }
    const char* english = englishTemplate(message.code);
    if (english == nullptr) {
        return message.code + " " + toStrictJson(message.args);
    }
    const std::string pattern = translate ? translate(english) : english;
    std::string text;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto end = pattern[at] == '{' ? pattern.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at + 1) : at;
        if (end == at || end == std::string::npos || pattern[end] != '}') {
            text += pattern[at];
            continue;
        }
        if (const auto found = message.args.find(pattern.substr(at + 1, end - at - 1)); found != message.args.end()) {
            text += argumentText(*found, translate, decimalPoint);
        }
        at = end;
    }
    text.erase(text.find_last_not_of(" \n") + 1);
    return text;
}

} // namespace thresher
