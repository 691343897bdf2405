#pragma once

#include "gui/look/column_text.h"

#include <functional>

namespace thresher::gui {

/// A table as plain data, for a paper, a README or a spreadsheet. Whatever users have typed stays text in each.
struct PlainTable {
    struct Cell {
        /// With numbers as files have them.
        QString text;
        /// CSV has this in place of the text, with every digit.
        std::optional<Json> number;
    };

    QStringList titles;
    std::vector<std::vector<Cell>> rows;

    /// Of trials, with the numbers of each column written alike.
    static PlainTable of(const ColumnTitles& titles, const std::vector<api::TrialColumn>& columns, int rowCount,
                         const std::function<Json(int row, const api::TrialColumn&)>& valueOf);

    /// Such a column is set flush right.
    [[nodiscard]] bool isNumeric(std::size_t column) const;
    /// A `tabular` with the rules of the package booktabs.
    [[nodiscard]] QString toLatex() const;
    [[nodiscard]] QString toMarkdown() const;
    [[nodiscard]] QString toCsv() const;
};

} // namespace thresher::gui
