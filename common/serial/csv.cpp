#include "common/serial/csv.h"

#include "common/base/message.h"
#include "common/base/text.h"

#include <algorithm>

namespace thresher {

std::string csvText(const std::string& text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
    if (cell.find_first_of(",\"\n\r") == std::string::npos) {
        return cell;
    }
    std::string quoted = "\"";
    for (const char letter : cell) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

std::vector<CsvRow> parseCsv(std::string_view text) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    std::vector<CsvRow> rows{{1, {""}}};
    int line = 1;
    bool isQuoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        const bool endsLine = letter == '\n' || (letter == '\r' && next != '\n');
        std::string& cell = rows.back().cells.back();
        line += endsLine ? 1 : 0;
        if (letter == '"' && isQuoted && next == '"') {
            cell += text[++at];
        } else if (letter == '"' && (isQuoted || cell.empty())) {
            isQuoted = !isQuoted;
        } else if (!isQuoted && letter == ',') {
            rows.back().cells.emplace_back();
        } else if (!isQuoted && endsLine) {
            rows.push_back({line, {""}});
        } else if (isQuoted || letter != '\r') {
            cell += letter;
        }
    }
    if (isQuoted) {
        refuse("table.open_quote", {{"line", rows.back().line}});
    }
    for (const CsvRow& row : rows) {
        if (!std::ranges::all_of(row.cells, isUtf8)) {
            refuse("table.not_utf8", {{"line", row.line}});
        }
    }
    std::erase_if(rows, [](const CsvRow& row) { return row.cells.size() == 1 && row.cells.front().empty(); });
    return rows;
}

} // namespace thresher
