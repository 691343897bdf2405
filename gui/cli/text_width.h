#pragma once

#include <string_view>

namespace thresher::cli {

/// The columns that a terminal gives the text: two for a Chinese character or an emoji, none for a combining mark. A
/// control character, which tables print as a space, and a byte that is not UTF-8 count as one.
std::size_t columnsOf(std::string_view text);

} // namespace thresher::cli
