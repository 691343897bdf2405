#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace thresher {

bool isUtf8(std::string_view bytes);

/// True for a relative path that cannot leave the folder it is joined to.
bool staysInside(std::string_view relativePath);

/// At most so many bytes from its start, and no part of a character.
std::string startOfText(std::string_view text, std::size_t most);

/// The last line that is not blank.
std::string lastLineOf(std::string_view text);

/// What stands between the separators. One at the very end begins no further field.
std::vector<std::string> fieldsOf(const std::string& text, char separator);

/// The first `most` names, and "…" if there are more.
std::vector<std::string> shortenedList(std::vector<std::string> names, std::size_t most);

/// "3.4 MiB"
std::string sizeText(std::int64_t bytes);

/// One word for `sh`, whatever the text holds.
std::string shellQuoted(std::string_view text);
/// A command for `sh` with those words.
std::string shellLine(const std::vector<std::string>& words);

} // namespace thresher
