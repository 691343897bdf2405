#include "searcher/analysis/curve_table.h"

#include "common/serial/csv.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace thresher {
namespace {

std::string_view unpadded(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

template <class Number>
std::optional<Number> wholeAs(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// Also without the mark that keeps a spreadsheet from reading it as a formula.
bool spells(std::string_view cell, std::string_view text) {
    return cell == text || unpadded(cell) == text || (cell.starts_with('\'') && cell.substr(1) == text);
}

std::string cellFor(const Json& value) {
    if (value.is_number()) {
        return value.is_number_float() ? exactText(value.get<double>()) : toStrictJson(value);
    }
    return csvText(value.is_string() ? value.get<std::string>() : toStrictJson(value));
}

/// Python writes True, None and 64.0 for them.
bool standsFor(std::string_view cell, const Json& value) {
    const std::string word = lowerCase(std::string(unpadded(cell)));
    if (value.is_number()) {
        const double number = value.get<double>();
        return std::abs(wholeAs<double>(word).value_or(NAN) - number) <= 1e-7 * std::abs(number);
    }
    if (value.is_null() || value.is_boolean()) {
        return word == toStrictJson(value) || (value.is_null() && (word.empty() || word == "none"));
    }
    return value.is_structured() && Json::parse(cell, nullptr, false) == value;
}

std::optional<Json> valueIn(std::string_view cell, const Hyperparameter& leaf) {
    if (leaf.type == Hyperparameter::Type::Categorical) {
        auto found = std::ranges::find_if(leaf.values, [&](const Json& value) {
            return spells(cell, value.is_string() ? value.get<std::string>() : cellFor(value));
        });
        if (found == leaf.values.end()) {
            found = std::ranges::find_if(leaf.values, [&](const Json& value) { return standsFor(cell, value); });
        }
        return found != leaf.values.end() ? std::optional(*found) : std::nullopt;
    }
    const double number = wholeAs<double>(unpadded(cell)).value_or(NAN);
    return std::isfinite(number) ? std::optional(Json(number)) : std::nullopt;
}

class TableReader {
public:
    TableReader(const CsvRow& header, const Space& space, const std::string& metric)
        : m_names(header.cells), m_space(space), m_columns(space.size()) {
        for (std::size_t column = 0; column < m_names.size(); ++column) {
            const std::string_view name = unpadded(m_names[column]);
            const std::size_t mark = name.rfind('@');
            const auto step = mark != std::string::npos && spells(name.substr(0, mark), metric)
                                  ? wholeAs<std::int64_t>(name.substr(mark + 1))
                                  : std::nullopt;
            if (step && !m_steps.emplace(*step, column).second) {
                refuse("table.repeated_column", {{"name", name}});
            }
        }
        if (m_steps.empty()) {
            refuse("table.no_curves", {{"metric", metric}});
        }
        for (std::size_t index = 0; index < space.size(); ++index) {
            const std::string name = space[index].dottedName();
            const auto isIt = [&](const std::string& cell) { return spells(cell, name); };
            m_columns[index] = std::ranges::find_if(m_names, isIt) - m_names.begin();
            if (space[index].type != Hyperparameter::Type::Const && std::ranges::count_if(m_names, isIt) != 1) {
                if (m_columns[index] == m_names.size()) {
                    refuse("table.no_column", {{"name", name}, {"hint", suggestion(name, m_names)}});
                } else {
                    refuse("table.repeated_column", {{"name", name}});
                }
            }
        }
    }

    [[nodiscard]] CurveTable::Row read(const CsvRow& line) const {
        if (line.cells.size() != m_names.size()) {
            refuse("table.uneven", {{"line", line.line}, {"count", line.cells.size()}, {"columns", m_names.size()}});
        }
        std::vector<Json> values(m_space.size());
        std::vector<std::size_t> unread;
        for (std::size_t index = 0; index < m_space.size(); ++index) {
            const Hyperparameter& leaf = m_space[index];
            const auto value = leaf.type == Hyperparameter::Type::Const ? std::optional(leaf.values.front())
                                                                        : valueIn(line.cells[m_columns[index]], leaf);
            if (value) {
                values[index] = *value;
            } else {
                unread.push_back(index);
            }
        }
        CurveTable::Row row{pointFrom(m_space, std::move(values))};
        for (const std::size_t index : unread) {
            if (valueOf(row.point, m_space[index]) != nullptr) {
                refuseCell(line, m_columns[index]);
            }
        }
        for (const auto& [step, column] : m_steps) {
            if (const std::string_view cell = unpadded(line.cells[column]); !cell.empty()) {
                const auto value = wholeAs<double>(cell);
                if (value) {
                    row.curve.emplace_back(step, *value);
                } else {
                    refuseCell(line, column);
                }
            }
        }
        return row;
    }

private:
    [[noreturn]] void refuseCell(const CsvRow& line, std::size_t column) const {
        refuse("table.bad_cell",
               {{"line", line.line}, {"name", m_names[column]}, {"value", line.cells[column].substr(0, 60)}});
    }

    const std::vector<std::string>& m_names;
    const Space& m_space;
    /// By leaf, and by step.
    std::vector<std::size_t> m_columns;
    std::map<std::int64_t, std::size_t> m_steps;
};

} // namespace

std::optional<double> CurveTable::Row::valueAt(std::int64_t step) const {
    if (curve.empty() || curve.back().first < step) {
        return std::nullopt;
    }
    const auto after = std::ranges::upper_bound(curve, step, {}, [](const auto& point) { return point.first; });
    return after == curve.begin() ? NAN : std::prev(after)->second;
}

std::int64_t CurveTable::lastStep() const {
    std::int64_t last = 0;
    for (const Row& row : rows) {
        last = std::max(last, row.curve.empty() ? 0 : row.curve.back().first);
    }
    return last;
}

CurveTable CurveTable::parse(std::string_view csv, const Space& space, const std::string& metric) {
    std::vector<CsvRow> lines = parseCsv(csv);
    std::erase_if(lines, [](const CsvRow& line) {
        return std::ranges::all_of(line.cells, [](const std::string& cell) { return unpadded(cell).empty(); });
    });
    if (lines.size() < 2) {
        refuse("table.no_rows");
    }
    const TableReader reader(lines.front(), space, metric);
    CurveTable table;
    std::transform(lines.begin() + 1, lines.end(), std::back_inserter(table.rows),
                   [&](const CsvRow& line) { return reader.read(line); });
    return table;
}

std::string CurveTable::csv(const Space& space, const std::string& metric) const {
    std::map<std::int64_t, std::string> blank;
    for (const Row& row : rows) {
        std::ranges::for_each(row.curve, [&](const auto& point) { blank[point.first]; });
    }
    std::string text;
    for (const Hyperparameter& leaf : space) {
        text += csvText(leaf.dottedName()) + ",";
    }
    for (const auto& [step, cell] : blank) {
        text += csvText(metric + "@" + std::to_string(step)) + ",";
    }
    for (const Row& row : rows) {
        text.back() = '\n';
        for (const Hyperparameter& leaf : space) {
            const Json* value = valueOf(row.point, leaf);
            text += (value != nullptr ? cellFor(*value) : "") + ",";
        }
        auto cells = blank;
        std::ranges::for_each(row.curve, [&](const auto& point) { cells[point.first] = exactText(point.second); });
        std::ranges::for_each(cells, [&](const auto& cell) { text += cell.second + ","; });
    }
    text.back() = '\n';
    return text;
}

} // namespace thresher
