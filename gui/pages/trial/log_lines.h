#pragma once

#include "gui/client/client.h"

#include <QString>

namespace thresher::gui {

struct LogLine {
    enum class Kind : std::uint8_t {
        Plain,
        /// The script's lines that look like these.
        Warning,
        Error,
        /// Thresher's own.
        Note,
        RunStart,
        RunFailure,
    };

    QString text;
    /// 0 for none.
    Millis time = 0;
    Kind kind = Kind::Plain;
};

struct NewLogLines {
    std::vector<LogLine> lines;
    bool areSomeLeftOut = false;
    std::int64_t lastChunk = 0;
    /// With those that are left out.
    std::int64_t count = 0;
};

/// The last lines after that chunk; with a search, of those that match.
NewLogLines readLog(Client& client, TrialId trial, std::int64_t after, const QString& search);

/// Where three or more runs in a row have failed alike, one line stands for those between the first and the last.
std::vector<LogLine> withRestartsFolded(const std::vector<LogLine>& lines);

} // namespace thresher::gui
