#include "common/config/live_keys.h"
#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"

#include <cmath>
#include <iostream>

namespace thresher::cli {
namespace {

int show(const Arguments& arguments, const api::TrialDetail& detail) {
    const api::TrialView& trial = detail.trial;
    if (arguments.json) {
        printJson(toJson(detail));
        return 0;
    }
    std::vector<Row> rows{{"Trial", std::to_string(numberOf(trial.id))},
                          {"Experiment", std::to_string(numberOf(trial.experiment))},
                          {"State", nameOf(trial.state)},
                          {"Reason", wording(trial.reason)},
                          {stepsTitle(trial.axis), std::to_string(trial.steps)},
                          {"Metric", numberText(trial.metric())},
                          {"Over seeds", seedsText(trial)},
                          {"Revision", trial.revision > 1 ? std::to_string(trial.revision) : ""},
                          {"Chosen by", trial.candidate.draw ? trial.candidate.draw->origin : ""},
                          {"Seed", std::to_string(trial.seed)},
                          {"Hyperparameters", toStrictJson(trial.hparams)},
                          {"Parsed options", trial.options}};
    for (const api::RunView& run : detail.runs) {
        std::vector<std::string> hosts;
        std::ranges::transform(run.parts(), std::back_inserter(hosts), &api::RunPartView::agent);
        rows.push_back({"Run " + run.id.text(), localTime(run.started) + " on " + listText(hosts) + ". " +
                                                    (run.exit ? wording(run.exit->cause) : "")});
    }
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    return 0;
}

void forEachPoint(Client& client, const Arguments& arguments, const SeriesName& series,
                  const std::function<void(const Point&)>& visit) {
    client.forEachPage({TrialId{arguments.id}, series, arguments.superseded},
                       [&](const Points& points) { std::ranges::for_each(points, visit); });
}

void keepNamedSeries(const Arguments& arguments, std::vector<SeriesName>& allSeries) {
    const std::string wanted = arguments.metricGroup.value_or("*") + "/" + arguments.metricName.value_or("*");
    std::vector<std::string> names;
    std::string meant = wanted;
    std::erase_if(allSeries, [&](const SeriesName& series) {
        names.push_back(series.group + "/" + series.name);
        // The right name in another group is a better guess than a like name in this one.
        meant = series.name == arguments.metricName ? names.back() : meant;
        return arguments.metricGroup.value_or(series.group) != series.group ||
               arguments.metricName.value_or(series.name) != series.name;
    });
    if (allSeries.empty()) {
        refuse("cli.no_such_metric", {{"id", arguments.id}, {"name", wanted}, {"hint", suggestion(meant, names)}});
    }
}

void printCsvPoints(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries,
                    const StepAxes& axes) {
    std::cout << "group,name,step,value,counts\n";
    for (const SeriesName& series : allSeries) {
        const std::string names = csvText(series.group) + "," + csvText(series.name) + ",";
        const std::string counts = nameOf(axisOf(axes, series.name));
        forEachPoint(client, arguments, series, [&](const Point& point) {
            std::cout << names << point.step << ',' << exactText(point.value) << ',' << counts << '\n';
        });
    }
}

void printJsonPoints(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries,
                     const StepAxes& axes) {
    const char* separator = "\n";
    std::cout << '[';
    for (const SeriesName& series : allSeries) {
        Json row{{"group", series.group}, {"name", series.name}, {"counts", axisOf(axes, series.name)}};
        forEachPoint(client, arguments, series, [&](const Point& point) {
            row["step"] = point.step;
            row["time"] = api::isoTime(point.time);
            row["value"] = point.value;
            std::cout << std::exchange(separator, ",\n") << toStrictJson(row);
        });
    }
    std::cout << "\n]\n";
}

void printSummary(Client& client, const Arguments& arguments, const std::vector<SeriesName>& allSeries,
                  const StepAxes& axes) {
    std::vector<Row> rows{{"GROUP", "NAME", "POINTS", "LAST STEP", "LAST", "LOWEST", "HIGHEST", "COUNTS"}};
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
                            numberText(last.value), numberText(lowest), numberText(highest),
                            nameOf(axisOf(axes, series.name))});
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
    } else if (arguments.csv) {
        std::cout << "id,state,steps,metric,hparams\n";
        for (const api::TrialView& trial : trials) {
            std::cout << numberOf(trial.id) << ',' << nameOf(trial.state) << ',' << trial.steps << ','
                      << (trial.metric() ? exactText(*trial.metric()) : "") << ','
                      << csvText(toStrictJson(trial.hparams)) << '\n';
        }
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

int trialStop(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::StopTrial{TrialId{arguments.id}}));
}

int trialRevive(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::ReviveTrial{TrialId{arguments.id}}));
}

int trialAdd(const Arguments& arguments) {
    api::AddTrial request{ExperimentId{arguments.id}, valuesIn(arguments.assignments)};
    if (!arguments.trials.empty()) {
        request.like = TrialId{arguments.trials.front()};
    }
    return show(arguments, arguments.connect().call(request));
}

int trialMetrics(const Arguments& arguments) {
    if (arguments.csv && arguments.json) {
        refuse("cli.csv_or_json");
    }
    Client client = arguments.connect();
    const api::TrialView trial = client.call(api::GetTrial{TrialId{arguments.id}}).trial;
    auto allSeries = client.call(api::ListSeries{trial.experiment, trial.id}).series;
    if (arguments.metricGroup || arguments.metricName) {
        keepNamedSeries(arguments, allSeries);
    }
    if (arguments.raw) {
        client.forEachPage({trial.id, allSeries.front(), arguments.superseded}, [](const Points& points) {
            std::cout.write(reinterpret_cast<const char*>(points.data()), std::ssize(std::as_bytes(std::span(points))));
        });
    } else if (arguments.csv) {
        printCsvPoints(client, arguments, allSeries, trial.axes);
    } else if (arguments.json) {
        printJsonPoints(client, arguments, allSeries, trial.axes);
    } else {
        printSummary(client, arguments, allSeries, trial.axes);
    }
    return 0;
}

} // namespace thresher::cli
