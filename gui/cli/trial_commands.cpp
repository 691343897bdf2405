#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"

#include <cmath>
#include <iostream>

namespace thresher::cli {
namespace {

int show(const Arguments& arguments, const api::TrialDetail& detail) {
    const Trial& trial = detail.trial;
    if (arguments.json) {
        Json shown = toJson(trial);
        shown["runs"] = toJson(detail.runs);
        printJson(shown);
        return 0;
    }
    std::vector<Row> rows{{"Trial", std::to_string(numberOf(trial.id))},
                          {"Experiment", std::to_string(numberOf(trial.experiment))},
                          {"State", nameOf(trial.state)},
                          {"Reason", wording(trial.reason)},
                          {"Steps", std::to_string(trial.steps)},
                          {"Metric", numberText(trial.metric())},
                          {"Seed", std::to_string(trial.seed)},
                          {"Hyperparameters", toStrictJson(trial.hparams)}};
    for (const Run& run : detail.runs) {
        std::vector<std::string> hosts;
        std::ranges::transform(run.parts(), std::back_inserter(hosts), &RunPart::agent);
        rows.push_back({"Run " + run.id.text(), localTime(run.started) + " on " + listText(hosts) + ". " +
                                                    (run.exit ? wording(run.exit->cause) : "")});
    }
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    return 0;
}

/// Streams, so that ten million points need no more memory than a page of them.
void forEachPoint(Client& client, const Arguments& arguments, const SeriesName& series,
                  const std::function<void(const Point&)>& visit) {
    for (std::optional<std::int64_t> offset = 0; offset;) {
        const auto page = client.call(api::GetPoints{TrialId{arguments.id}, series, arguments.superseded, *offset});
        std::ranges::for_each(page.points, visit);
        offset = page.next;
    }
}

void printCsvPoints(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries) {
    std::cout << "group,name,step,value\n";
    for (const SeriesName& series : allSeries) {
        const std::string names = csvText(series.group) + "," + csvText(series.name) + ",";
        forEachPoint(client, arguments, series, [&](const Point& point) {
            std::cout << names << point.step << ',' << exactText(point.value) << '\n';
        });
    }
}

void printJsonPoints(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries) {
    const char* separator = "\n";
    std::cout << '[';
    for (const SeriesName& series : allSeries) {
        Json row{{"group", series.group}, {"name", series.name}};
        forEachPoint(client, arguments, series, [&](const Point& point) {
            row["step"] = point.step;
            row["time"] = isoTime(point.time);
            row["value"] = point.value;
            std::cout << std::exchange(separator, ",\n") << toStrictJson(row);
        });
    }
    std::cout << "\n]\n";
}

void printSummary(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries) {
    std::vector<Row> rows{{"GROUP", "NAME", "POINTS", "LAST STEP", "LAST", "LOWEST", "HIGHEST"}};
    for (const SeriesName& series : allSeries) {
        std::int64_t count = 0;
        Point last;
        double lowest = NAN;
        double highest = NAN;
        forEachPoint(client, arguments, series, [&](const Point& point) {
            ++count;
            last = point;
            lowest = std::fmin(lowest, point.value);
            highest = std::fmax(highest, point.value);
        });
        if (count > 0) {
            rows.push_back({series.group, series.name, std::to_string(count), std::to_string(last.step),
                            numberText(last.value), numberText(lowest), numberText(highest)});
        }
    }
    printTable(rows);
}

} // namespace

int trialList(const Arguments& arguments) {
    Client client = arguments.connect();
    const ExperimentId id{arguments.id};
    auto trials = client.call(api::ListTrials{id}).trials;
    if (arguments.json) {
        printJson(toJson(trials));
    } else {
        printTrials(client.call(api::GetExperiment{id}), std::move(trials));
    }
    return 0;
}

int trialShow(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::GetTrial{TrialId{arguments.id}}));
}

int trialKill(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::KillTrial{TrialId{arguments.id}}));
}

int trialMetrics(const Arguments& arguments) {
    if (arguments.csv && arguments.json) {
        refuse("cli.csv_or_json");
    }
    Client client = arguments.connect();
    const Trial trial = client.call(api::GetTrial{TrialId{arguments.id}}).trial;
    const auto allSeries = client.call(api::ListSeries{trial.experiment, trial.id}).series;
    if (arguments.csv) {
        printCsvPoints(client, arguments, allSeries);
    } else if (arguments.json) {
        printJsonPoints(client, arguments, allSeries);
    } else {
        printSummary(client, arguments, allSeries);
    }
    return 0;
}

} // namespace thresher::cli
