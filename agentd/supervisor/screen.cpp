#include "agentd/supervisor/screen.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace thresher {
namespace {

constexpr std::size_t longestLogLine = std::size_t{1} << 16U;
constexpr std::size_t longestLiveLine = 1000;
constexpr std::size_t mostRows = 16;

bool isBlank(const std::string& text) {
    return text.find_first_not_of(" \t") == std::string::npos;
}

std::string_view wholeCharacters(std::string_view text) {
    for (std::size_t back = 1; back <= std::min<std::size_t>(3, text.size()); ++back) {
        // In UTF-8, a character's first byte begins with as many ones as it has bytes, and the others with one.
        const int ones = std::countl_one(static_cast<unsigned char>(text[text.size() - back]));
        if (ones != 1) {
            return std::cmp_greater(ones, back) ? text.substr(0, text.size() - back) : text;
        }
    }
    return text;
}

} // namespace

void Screen::add(std::string_view bytes, const Sink& sink) {
    while (!bytes.empty()) {
        std::size_t taken = 1;
        if (!m_escape.empty() && bytes.front() != '\n' && bytes.front() != '\r') {
            continueEscape(bytes.front(), sink);
        } else if (!m_escape.empty()) {
            write(std::exchange(m_escape, {}), sink);
            taken = 0;
        } else if (bytes.front() == '\n') {
            newLine(sink);
        } else if (bytes.front() == '\r') {
            m_isAtStart = m_hasReturned = true;
        } else if (bytes.front() == '\x1b') {
            m_escape = bytes.front();
        } else {
            const auto isControl = [](char byte) { return byte == '\n' || byte == '\r' || byte == '\x1b'; };
            const std::string_view piece = bytes.substr(0, longestLogLine);
            taken = std::ranges::find_if(piece, isControl) - piece.begin();
            write(bytes.substr(0, taken), sink);
        }
        bytes.remove_prefix(taken);
    }
}

void Screen::settle(const Sink& sink) {
    if (!std::exchange(m_hasMovedUp, false)) {
        finishRowsAbove(sink);
    }
}

void Screen::end(const Sink& sink) {
    write(std::exchange(m_escape, {}), sink);
    while (m_rows.size() > m_cursor && m_rows.back().text.empty()) {
        m_rows.pop_back();
    }
    m_cursor = m_rows.size();
    m_rows.emplace_back();
    finishRowsAbove(sink);
}

std::string Screen::liveLines() const {
    std::string lines;
    for (const Row& row : m_rows) {
        if (!isBlank(row.text)) {
            lines.append(wholeCharacters(std::string_view(row.text).substr(0, longestLiveLine))).append("\n");
        }
    }
    return lines;
}

void Screen::write(std::string_view text, const Sink& sink) {
    if (text.empty()) {
        return;
    }
    if (!m_isAtStart && m_rows[m_cursor].text.size() >= longestLogLine) {
        newLine(sink);
    }
    Row& row = m_rows[m_cursor];
    if (std::exchange(m_isAtStart, false)) {
        row.text.clear();
        row.isBar = m_hasReturned;
    }
    row.text += text;
}

void Screen::newLine(const Sink& sink) {
    // A bar may be gone back to, and so may the empty rows between bars.
    const Row& left = m_rows[m_cursor];
    const bool mayReturn = left.isBar || (m_cursor > 0 && left.text.empty());
    if (++m_cursor == m_rows.size()) {
        m_rows.emplace_back();
    }
    m_isAtStart = true;
    m_hasReturned = false;
    if (!mayReturn || m_cursor >= mostRows) {
        finishRowsAbove(sink);
    }
}

void Screen::continueEscape(char byte, const Sink& sink) {
    m_escape += byte;
    if (m_escape.size() == 2 ? byte == '[' : (byte >= '0' && byte <= '?' && m_escape.size() < 32)) {
        return;
    }
    const std::string escape = std::exchange(m_escape, {});
    if (escape.size() > 2 && byte == 'A') {
        std::size_t rows = 1;
        std::from_chars(&escape[2], &escape.back(), rows);
        m_cursor -= std::min(rows, m_cursor);
        m_hasMovedUp = true;
    } else if (escape.size() == 2 || byte != 'K') {
        write(escape, sink);
    }
}

void Screen::finishRowsAbove(const Sink& sink) {
    for (; m_cursor > 0; --m_cursor) {
        // A bar that was wiped with spaces leaves nothing.
        if (!m_rows.front().isBar || !isBlank(m_rows.front().text)) {
            sink(m_rows.front().text);
        }
        m_rows.pop_front();
    }
}

} // namespace thresher
