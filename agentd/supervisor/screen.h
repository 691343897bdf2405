#pragma once

#include <deque>
#include <functional>
#include <string>

namespace thresher {

/// Turns what a script writes for a terminal into lines. A progress bar, which rewrites its row after a carriage
/// return and moves the cursor up when it is nested, leaves only its last state.
class Screen {
public:
    /// Takes each finished line, without its newline.
    using Sink = std::function<void(const std::string& line)>;

    void add(std::string_view bytes, const Sink& sink);
    /// Finishes the bars above the cursor, unless it has moved up since the last call.
    void settle(const Sink& sink);
    void end(const Sink& sink);

    /// The unfinished rows, each with a newline, and with no character cut in half.
    [[nodiscard]] std::string liveLines() const;
    [[nodiscard]] bool hasRowsToSettle() const { return m_cursor > 0; }

private:
    struct Row {
        std::string text;
        bool isBar = false;
    };

    void write(std::string_view text, const Sink& sink);
    void newLine(const Sink& sink);
    void continueEscape(char byte, const Sink& sink);
    void finishRowsAbove(const Sink& sink);

    std::deque<Row> m_rows{1};
    std::size_t m_cursor = 0;
    std::string m_escape;
    bool m_isAtStart = false;
    bool m_hasReturned = false;
    bool m_hasMovedUp = false;
};

} // namespace thresher
