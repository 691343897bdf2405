#pragma once

#include <string>
#include <vector>

namespace thresher {

/// Quoted where CSV needs it, and marked as text where a spreadsheet would take it for a formula.
std::string csvText(const std::string& text);

struct CsvRow {
    /// On which it begins, counted from 1.
    int line = 0;
    std::vector<std::string> cells;
};

/// RFC 4180, with any line ends. It skips a byte order mark and blank lines, and refuses a quote that stays open.
std::vector<CsvRow> parseCsv(std::string_view text);

} // namespace thresher
