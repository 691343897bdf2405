#pragma once

#include <string>
#include <vector>

namespace thresher {

/// Quoted where CSV needs it, and marked as text where a spreadsheet would take it for a formula.
std::string csvText(const std::string& text);

struct CsvRow {
    /// The line on which the row begins, counted from 1.
    int line = 0;
    std::vector<std::string> cells;
};

/// RFC 4180 in UTF-8, with any line ends. Skips a byte order mark and blank lines, and refuses a quote that stays open.
std::vector<CsvRow> parseCsv(std::string_view text);

} // namespace thresher
