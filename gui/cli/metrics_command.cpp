#include "common/messages/wording.h"
#include "gui/api/public_json.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/terminal_guard.h"

#include <cmath>
#include <iostream>
#include <span>

namespace thresher::cli {
namespace {

struct MetricsArguments : Arguments {
    std::int64_t id = 0;
    bool csv = false;
    std::optional<std::string> metricGroup;
    std::optional<std::string> metricName;
    bool raw = false;
    bool superseded = false;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_flag("--csv", csv, "Every point of the true curve, as group,name,step,value");
        auto* group = command.add_option("--group", metricGroup, "Only this group, such as training");
        auto* name = command.add_option("--name", metricName, "Only the metric of this name");
        command.add_flag("--raw", raw, "One metric in binary: step and time as int64, value as float64")
            ->needs(group, name)
            ->excludes("--csv", "--json");
        command.add_flag("--superseded", superseded, "The points that a resumed run replaced, instead");
    }
};

void forEachPoint(Client& client, const MetricsArguments& arguments, const SeriesName& series,
                  const std::function<void(const Point&)>& visit) {
    printLosses(client.forEachPage({TrialId{arguments.id}, series, arguments.superseded},
                                   [&](const Points& points) { std::ranges::for_each(points, visit); }));
}

void keepNamedSeries(const MetricsArguments& arguments, std::vector<SeriesName>& allSeries) {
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

void printCsvPoints(Client& client, const MetricsArguments& arguments, const std::vector<SeriesName>& allSeries,
                    const StepAxes& axes) {
    const ExactOutput exact;
    std::cout << "group,name,step,value,counts\n";
    for (const SeriesName& series : allSeries) {
        const std::string names = csvText(series.group) + "," + csvText(series.name) + ",";
        const std::string counts = nameOf(axisOf(axes, series.group, series.name));
        forEachPoint(client, arguments, series, [&](const Point& point) {
            std::cout << names << point.step << ',' << exactText(point.value) << ',' << counts << '\n';
        });
    }
}

void printJsonPoints(Client& client, const MetricsArguments& arguments, const std::vector<SeriesName>& allSeries,
                     const StepAxes& axes) {
    const char* separator = "\n";
    std::cout << '[';
    for (const SeriesName& series : allSeries) {
        Json row{{"group", series.group}, {"name", series.name}, {"counts", axisOf(axes, series.group, series.name)}};
        forEachPoint(client, arguments, series, [&](const Point& point) {
            row["step"] = point.step;
            row["time"] = api::isoTime(point.time);
            row["value"] = point.value;
            std::cout << std::exchange(separator, ",\n") << toStrictJson(row);
        });
    }
    std::cout << "\n]\n";
}

void printSummary(Client& client, const MetricsArguments& arguments, const std::vector<SeriesName>& allSeries,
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
                            nameOf(axisOf(axes, series.group, series.name))});
        }
    }
    printTable(rows);
}

int trialMetrics(const MetricsArguments& arguments) {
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
        const ExactOutput exact;
        printLosses(client.forEachPage({trial.id, allSeries.front(), arguments.superseded}, [](const Points& points) {
            std::cout.write(reinterpret_cast<const char*>(points.data()), std::ssize(std::as_bytes(std::span(points))));
        }));
    } else if (arguments.csv) {
        printCsvPoints(client, arguments, allSeries, trial.axes);
    } else if (arguments.json) {
        printJsonPoints(client, arguments, allSeries, trial.axes);
    } else {
        printSummary(client, arguments, allSeries, trial.axes);
    }
    return 0;
}

} // namespace

void addTrialMetrics(CommandGroup& trial) {
    trial.add("metrics", "Sum up its metrics, or export every point", trialMetrics);
}

} // namespace thresher::cli
