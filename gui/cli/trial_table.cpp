#include "gui/cli/trial_table.h"

#include "common/messages/wording.h"
#include "gui/api/public_json.h"
#include "gui/cli/output.h"
#include "gui/client/score_column.h"

#include <iostream>

namespace thresher::cli {
namespace {

std::vector<api::TrialColumn> columnsNamed(const std::vector<std::string>& wanted, const api::ColumnNames& names) {
    const std::vector<api::TrialColumn> all = names.all();
    std::vector<api::TrialColumn> columns;
    for (const std::string& name : wanted) {
        if (const auto column = names.find(name)) {
            columns.push_back(*column);
        } else if (name == "all") {
            columns.insert(columns.end(), all.begin(), all.end());
        } else {
            std::vector<std::string> known(all.size());
            std::ranges::transform(all, known.begin(), [&](const auto& one) { return names.nameOf(one); });
            refuse("table.unknown_column", {{"name", name}, {"hint", suggestion(name, known)}});
        }
    }
    const api::TrialColumn id{api::TrialColumn::Kind::Id};
    if (std::ranges::count(columns, id) == 0) {
        columns.insert(columns.begin(), id);
    }
    return columns;
}

std::string trialCellText(const api::TrialColumn& column, const Json& cell, bool isExact) {
    if (cell.is_null()) {
        return "";
    }
    if (column.kind == api::TrialColumn::Kind::Started) {
        return isExact ? api::isoTime(cell.get<Millis>()) : localTime(cell.get<Millis>());
    }
    if (column.kind == api::TrialColumn::Kind::Tags) {
        return listText(cell.get<std::vector<std::string>>());
    }
    return isExact && cell.is_number_float() ? exactText(cell.get<double>()) : displayText(cell);
}

} // namespace

void printTrialColumns(const std::vector<api::TrialView>& trials, const std::vector<std::string>& columns, bool asCsv,
                       const std::string& objective) {
    api::ColumnNames names;
    std::ranges::for_each(trials, [&](const api::TrialView& trial) { names.add(trial); });
    const std::vector<api::TrialColumn> chosen = columnsNamed(columns, names);
    std::vector<Row> rows(1);
    for (const api::TrialColumn& column : chosen) {
        rows.front().push_back(names.nameOf(column));
    }
    for (const api::TrialView& trial : trials) {
        const api::TrialCells cells(trial);
        Row& row = rows.emplace_back();
        for (const api::TrialColumn& column : chosen) {
            row.push_back(trialCellText(column, cells.at(columnToRead(column, objective)), asCsv));
        }
    }
    if (asCsv) {
        printCsv(rows);
    } else {
        printTable(rows);
    }
}

void printSummary(const api::TrialView& trial) {
    api::ColumnNames names;
    names.add(trial);
    std::vector<Row> rows{{"METRIC", "LAST", "LOWEST", "HIGHEST", "AT BEST"}};
    for (const SeriesName& series : names.series()) {
        const MetricSummary& one = trial.summary.at(series.group).at(series.name);
        rows.push_back({names.keyOf(series), numberText(one.last), numberText(one.min), numberText(one.max),
                        numberText(one.atBest)});
    }
    if (rows.size() > 1) {
        std::cout << '\n';
        printTable(rows);
    }
}

} // namespace thresher::cli
