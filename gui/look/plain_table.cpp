#include "gui/look/plain_table.h"

#include "common/serial/csv.h"
#include "gui/look/display.h"

#include <QRegularExpression>

namespace thresher::gui {
namespace {

using CellWriter = std::function<QString(const PlainTable::Cell&)>;

QString onOneLine(QString text) {
    static const QRegularExpression controls(R"(\p{Cc})");
    return text.replace(controls, " ").simplified();
}

QString latexOf(const PlainTable::Cell& cell) {
    static const QRegularExpression number(R"(^(-?[\d.]+)(?:e(-?\d+))?$)");
    static const QHash<QChar, QString> words{{'\\', "textbackslash"}, {'^', "textasciicircum"}, {'~', "textasciitilde"},
                                             {'<', "textless"},       {'>', "textgreater"},     {'|', "textbar"}};
    if (const auto parts = number.match(cell.text); cell.number && parts.hasMatch()) {
        return '$' + parts.captured(1) + (parts.hasCaptured(2) ? "\\times10^{" + parts.captured(2) + '}' : QString()) +
               '$';
    }
    QString text;
    for (const QChar letter : onOneLine(cell.text)) {
        if (words.contains(letter)) {
            text += '\\' + words[letter] + "{}";
        } else if (QStringView(u"[*`'\"").contains(letter) || (letter == '-' && text.endsWith('-'))) {
            // Braces keep these from joining the end of the row before, or a ligature.
            text += QString("{%1}").arg(letter);
        } else {
            text += QString(QStringView(u"{}$&#_%").contains(letter) ? "\\" : "") + letter;
        }
    }
    return text;
}

QString markdownOf(const PlainTable::Cell& cell) {
    // An underscore within a word marks nothing.
    static const QRegularExpression marks(R"(([\\`*\[\]<>|&~$@]|:(?=//)|(?<![[:alnum:]])_|_(?![[:alnum:]])))");
    QString text;
    const QString plain = onOneLine(cell.text);
    qsizetype done = 0;
    for (const QRegularExpressionMatch& mark : marks.globalMatch(plain)) {
        text += plain.sliced(done, mark.capturedStart() - done) + '\\';
        done = mark.capturedStart();
    }
    return text + plain.sliced(done);
}

QString csvOf(const PlainTable::Cell& cell) {
    if (!cell.number) {
        return textOf(csvText(cell.text.toStdString()));
    }
    return textOf(cell.number->is_number_float() ? exactText(cell.number->get<double>()) : cell.number->dump());
}

/// The titles, and then the rows.
QStringList linesOf(const PlainTable& table, const CellWriter& write, const QString& between) {
    QStringList cells;
    std::ranges::for_each(table.titles, [&](const QString& title) { cells << write({title}); });
    QStringList lines{cells.join(between)};
    for (const auto& row : table.rows) {
        cells.clear();
        std::ranges::transform(row, std::back_inserter(cells), write);
        lines << cells.join(between);
    }
    return lines;
}

} // namespace

PlainTable PlainTable::of(const ColumnTitles& titles, const std::vector<api::TrialColumn>& columns, int rowCount,
                          const std::function<Json(int, const api::TrialColumn&)>& valueOf) {
    PlainTable table;
    table.rows.resize(rowCount);
    for (const api::TrialColumn& column : columns) {
        table.titles << titles.titleOf(column);
        std::vector<Json> values;
        std::vector<double> numbers;
        for (int row = 0; row < rowCount; ++row) {
            if (values.emplace_back(valueOf(row, column)).is_number()) {
                numbers.push_back(values.back().get<double>());
            }
        }
        const NumberFormat format(std::move(numbers));
        for (int row = 0; row < rowCount; ++row) {
            Cell& cell = table.rows[row].emplace_back(cellText(column, values[row], format, QLocale::c()));
            if (values[row].is_number()) {
                cell.number.emplace(std::move(values[row]));
            }
        }
    }
    return table;
}

bool PlainTable::isNumeric(std::size_t column) const {
    return std::ranges::any_of(rows, [&](const auto& row) { return row.at(column).number.has_value(); });
}

QString PlainTable::toLatex() const {
    QString alignments;
    for (qsizetype column = 0; column < titles.size(); ++column) {
        alignments += isNumeric(column) ? 'r' : 'l';
    }
    QString text = "% Needs \\usepackage{booktabs}\n\\begin{tabular}{" + alignments + "}\n\\toprule\n";
    const QStringList lines = linesOf(*this, latexOf, " & ");
    for (qsizetype line = 0; line < lines.size(); ++line) {
        text += lines[line] + (line == 0 ? " \\\\\n\\midrule\n" : " \\\\\n");
    }
    return text + "\\bottomrule\n\\end{tabular}\n";
}

QString PlainTable::toMarkdown() const {
    QStringList alignments;
    for (qsizetype column = 0; column < titles.size(); ++column) {
        alignments << (isNumeric(column) ? "---:" : "---");
    }
    QStringList lines = linesOf(*this, markdownOf, " | ");
    lines.insert(1, alignments.join(" | "));
    return "| " + lines.join(" |\n| ") + " |\n";
}

QString PlainTable::toCsv() const {
    return linesOf(*this, csvOf, ",").join('\n') + '\n';
}

} // namespace thresher::gui
