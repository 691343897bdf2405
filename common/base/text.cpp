#include "common/base/text.h"

#include "common/base/json.h"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <sstream>

namespace thresher {

bool isUtf8(std::string_view bytes) {
    // The conversion skips what is not valid.
    return boost::locale::conv::utf_to_utf<char>(bytes.data(), bytes.data() + bytes.size()) == bytes;
}

bool staysInside(std::string_view relativePath) {
    const std::filesystem::path path(relativePath);
    return !path.empty() && path.is_relative() && relativePath.find('\0') == std::string_view::npos &&
           std::none_of(path.begin(), path.end(), [](const auto& part) { return part == ".."; });
}

std::string startOfText(std::string_view text, std::size_t most) {
    while (most > 0 && most < text.size() && (static_cast<unsigned char>(text[most]) & 0xc0U) == 0x80) {
        --most;
    }
    return std::string(text.substr(0, most));
}

std::string lastLineOf(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
    return std::string(text.substr(text.find_last_of('\n') + 1));
}

std::string sizeText(std::int64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < units.size(); ++unit) {
        size /= 1024;
    }
    return displayText(std::round(size * 10) / 10) + " " + units.at(unit);
}

std::string shellQuoted(std::string_view text) {
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return word + "'";
}

std::string shellLine(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += (line.empty() ? "" : " ") + shellQuoted(word);
    }
    return line;
}

std::vector<std::string> fieldsOf(const std::string& text, char separator) {
    std::vector<std::string> fields;
    std::istringstream stream(text);
    for (std::string field; std::getline(stream, field, separator);) {
        fields.push_back(field);
    }
    return fields;
}

std::vector<std::string> shortenedList(std::vector<std::string> names, std::size_t most) {
    if (names.size() > most) {
        names.resize(most);
        names.emplace_back("…");
    }
    return names;
}

} // namespace thresher
