#include "gui/pages/report/report_table.h"

#include "gui/look/trial_colours.h"

#include <span>

namespace thresher::gui {
namespace {

constexpr qsizetype longestUnbrokenCell = 40;

void writeFrame(Html& html, const QString& look, const std::function<void()>& head, const std::function<void()>& body) {
    html.nest("div", {{"class", "scroll " + look}, {"tabindex", "0"}}, [&] {
        html.nest("table", {}, [&] {
            html.nest("thead", {}, [&] { html.nest("tr", {}, head); });
            html.nest("tbody", {}, body);
        });
    });
}

/// A first column with dots stays flush left, so that they line up.
bool isFlushRight(const ReportTable& table, std::size_t column) {
    return table.plain.isNumeric(column) && (column > 0 || table.colours.empty());
}

void writeTableRow(Html& html, const ReportTable& table, std::size_t row, const std::vector<bool>& areFlushRight) {
    const std::vector<PlainTable::Cell>& cells = table.plain.rows[row];
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const PlainTable::Cell& cell = cells[column];
        const QString look = cell.text.size() > longestUnbrokenCell ? "long" : "";
        const bool isNumber = cell.number && cell.number->is_number();
        html.nest(
            "td",
            {{"class", areFlushRight.at(column) ? "number" : look},
             {"data-value", isNumber ? QString::fromStdString(exactText(cell.number->get<double>())) : QString()}},
            [&] {
                if (column == 0 && row < table.colours.size()) {
                    html.dot(table.colours[row]);
                }
                html.text(cell.text);
            });
    }
}

void writeSheetRow(Html& html, const SideBySide::Row& row, std::size_t first, std::size_t count) {
    if (row.cells.empty()) {
        html.element("th", row.name, {{"colspan", QString::number(count + 1)}});
        return;
    }
    html.element("th", row.label(), {{"scope", "row"}});
    for (const SideBySide::Cell& cell : std::span(row.cells).subspan(first, count)) {
        const char* difference = cell.differs ? "differs" : "";
        html.nest("td", {{"class", cell.isBest ? "best" : difference}}, [&] {
            html.text(cell.text);
            if (!cell.change.isEmpty()) {
                html.element("small", cell.change);
            }
        });
    }
}

} // namespace

void ReportTable::takeColoursFrom(const std::vector<TrialGroup>& groups) {
    for (const auto& cells : plain.rows) {
        const auto group = std::ranges::find(groups, cells.front().text, &TrialGroup::plainName);
        colours.push_back(group == groups.end() ? noValueColour : group->colour);
    }
}

void writeTable(Html& html, const ReportTable& table) {
    std::vector<bool> areFlushRight;
    const auto head = [&] {
        for (const QString& title : table.plain.titles) {
            areFlushRight.push_back(isFlushRight(table, areFlushRight.size()));
            html.nest("th", {{"class", areFlushRight.back() ? "number" : ""}}, [&] { html.element("button", title); });
        }
    };
    constexpr qsizetype mostUpright = 11;
    writeFrame(html, table.plain.titles.size() > mostUpright ? "crowded" : "", head, [&] {
        for (std::size_t row = 0; row < table.plain.rows.size(); ++row) {
            html.nest("tr", {}, [&] { writeTableRow(html, table, row, areFlushRight); });
        }
    });
}

void writeSideBySide(Html& html, const SideBySide& sheet, const std::vector<ComparedTrial>& trials) {
    constexpr std::size_t mostAbreast = 6;
    for (std::size_t first = 0; first < trials.size(); first += mostAbreast) {
        const std::size_t count = std::min(mostAbreast, trials.size() - first);
        const auto head = [&] {
            html.element("th", {});
            for (const ComparedTrial& trial : std::span(trials).subspan(first, count)) {
                html.nest("th", {}, [&] {
                    html.dot(trial.colour);
                    html.text(trial.name);
                });
            }
        };
        writeFrame(html, "sheet", head, [&] {
            for (const SideBySide::Row& row : sheet.rows) {
                html.nest("tr", {{"class", row.cells.empty() ? "heading" : ""}},
                          [&] { writeSheetRow(html, row, first, count); });
            }
        });
    }
}

} // namespace thresher::gui
