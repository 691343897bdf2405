#include "gui/cli/text_width.h"

#include <utf8proc.h>

#include <algorithm>

namespace thresher::cli {

std::size_t columnsOf(std::string_view text) {
    constexpr utf8proc_int32_t drawAsEmoji = 0xFE0F;
    std::size_t columns = 0;
    // A cluster, such as a letter with its accents or an emoji that is joined from several, is drawn as one glyph.
    std::size_t clusterWidth = 0;
    utf8proc_int32_t previous = ' ';
    utf8proc_int32_t clusterState = 0;
    while (!text.empty()) {
        utf8proc_int32_t letter = 0;
        const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
        text.remove_prefix(std::max<utf8proc_ssize_t>(1, utf8proc_iterate(bytes, std::ssize(text), &letter)));
        // An invalid byte gives -1.
        if (letter < ' ' || letter == 0x7F) {
            letter = ' ';
        }
        if (utf8proc_grapheme_break_stateful(previous, letter, &clusterState)) {
            columns += clusterWidth;
            clusterWidth = 0;
        }
        const utf8proc_property_t* kind = utf8proc_get_property(letter);
        if (letter == drawAsEmoji || kind->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR) {
            clusterWidth = 2;
        }
        clusterWidth = std::min<std::size_t>(2, clusterWidth + utf8proc_charwidth(letter));
        previous = letter;
    }
    return columns + clusterWidth;
}

} // namespace thresher::cli
