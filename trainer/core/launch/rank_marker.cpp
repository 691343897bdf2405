#include "trainer/core/launch/rank_marker.h"

#include <utility>

namespace thresher::core {
namespace {

/// Whether the line holds the head of one of libtorch's warnings, as in "[rank0]:[W730 15:32:17.841 File.cpp:1]".
bool isTorchWarning(std::string_view line) {
    for (auto head = line.find("[W"); head != std::string_view::npos; head = line.find("[W", head + 1)) {
        const std::string_view rest = line.substr(head + 2);
        const auto dateSize = rest.find_first_not_of("0123456789");
        if (dateSize > 0 && dateSize < rest.size() && rest[dateSize] == ' ' && rest.find(':') == dateSize + 3) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string RankMarker::add(std::string_view bytes) {
    constexpr std::size_t longestLine = 60'000;
    std::string marked;
    for (const char byte : bytes) {
        if (byte == '\n') {
            marked += endLine();
        } else if (byte == '\r') {
            marked += showUnfinished();
        } else {
            if (m_isAtReturn) {
                m_line.clear();
            } else if (m_line.size() >= longestLine) {
                marked += endLine();
            }
            m_line += byte;
            m_hasGrown = true;
            // The cursor is shared, so going up would overwrite another rank's line.
            if (constexpr std::string_view cursorUp = "\x1b[A"; m_line.ends_with(cursorUp)) {
                m_line.resize(m_line.size() - cursorUp.size());
            }
        }
        m_isAtReturn = byte == '\r';
    }
    return marked;
}

std::string RankMarker::showUnfinished() {
    return std::exchange(m_hasGrown, false) ? m_mark + m_line + '\r' : std::string();
}

std::string RankMarker::finish() {
    return m_line.empty() ? std::string() : endLine();
}

std::string RankMarker::endLine() {
    // c10d warns while a process exits, which is after the error that ended it.
    if (m_line.find_first_not_of(" \t") != std::string::npos && !isTorchWarning(m_line)) {
        m_lastLine = m_line;
    }
    m_hasGrown = false;
    return m_mark + std::exchange(m_line, {}) + '\n';
}

} // namespace thresher::core
