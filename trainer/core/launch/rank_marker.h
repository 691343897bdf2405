#pragma once

#include <string>
#include <string_view>

namespace thresher::core {

/// Puts `[rank=N] ` before each line of one stream. All that it gives ends in a newline or a carriage return, and an
/// unfinished line is given again from its start, so ranks that share a pipe cannot cut into each other's lines.
class RankMarker {
public:
    explicit RankMarker(int rank) : m_mark("[rank=" + std::to_string(rank) + "] ") {}

    /// The lines that these bytes end.
    std::string add(std::string_view bytes);
    /// The unfinished line, if it has grown, as one that the next overwrites.
    std::string showUnfinished();
    /// The unfinished line, ended. For the end of the stream.
    std::string finish();

    /// The last line that is neither blank nor a warning of libtorch's, without its mark.
    [[nodiscard]] const std::string& lastLine() const { return m_lastLine; }

private:
    std::string endLine();

    std::string m_mark;
    std::string m_line;
    std::string m_lastLine;
    bool m_hasGrown = false;
    bool m_isAtReturn = false;
};

} // namespace thresher::core
