#include "common/config/check.h"
#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "searcher/analysis/insight.h"
#include "searcher/analysis/replay.h"

#include <algorithm>
#include <iostream>

namespace thresher::cli {
namespace {

Json insightJson(const Insight& insight) {
    Json influences = Json::array();
    for (const Influence& influence : insight.influences) {
        Json marginal = Json::array();
        for (const auto& [value, beats] : influence.marginal) {
            marginal.push_back({{"value", value}, {"beats", beats}});
        }
        influences.push_back({{"name", influence.name}, {"importance", influence.importance}, {"marginal", marginal}});
    }
    Json warnings = Json::array();
    for (const Message& warning : insight.warnings) {
        warnings.push_back(wording(warning));
    }
    return {{"hyperparameters", influences},
            {"caveat", insight.caveat ? Json(wording(insight.caveat)) : Json()},
            {"warnings", warnings}};
}

void printReplay(const Replay& replay, const SearcherConfig& searcher) {
    std::vector<Row> rows{{"TIME", "ROW", "BEST " + searcher.metric}};
    double best = INFINITY;
    for (const auto& [time, row, value] : replay.finished) {
        if (searcher.rankKey(value) < best) {
            best = searcher.rankKey(value);
            rows.push_back({std::to_string(time), std::to_string(row), numberText(value)});
        }
    }
    printTable(rows);
    std::cout << '\n'
              << replay.finished.size() << " of " << replay.trials << " trials reached full length, in " << replay.time
              << " units of time and " << replay.steps << " steps. The workers were " << percentText(replay.busy)
              << " busy.\n";
}

int experimentInsights(const IdArguments& arguments) {
    Client client = arguments.connect();
    const ExperimentId id{arguments.id};
    const auto config = ExperimentConfig::from(client.call(api::GetConfig{id}).config);
    const Insight insight = insightInto(config, client.call(api::GetLessons{id}).lessons);
    if (arguments.json) {
        printJson(insightJson(insight));
        return 0;
    }
    std::vector<Row> rows{{"HYPERPARAMETER", "IMPORTANCE", "BEST NEAR", "BEATS", "WORST NEAR", "BEATS"}};
    for (const Influence& influence : insight.influences) {
        if (!influence.marginal.empty()) {
            const auto [worst, best] = std::ranges::minmax(influence.marginal, {}, &Influence::Mark::beats);
            rows.push_back({influence.name, percentText(influence.importance), displayText(best.value),
                            percentText(best.beats), displayText(worst.value), percentText(worst.beats)});
        }
    }
    if (rows.size() > 1) {
        printTable(rows);
    }
    if (insight.caveat) {
        printTable({{wording(insight.caveat)}});
    }
    for (const Message& warning : insight.warnings) {
        printTable({{"Warning: " + wording(warning)}});
    }
    return 0;
}

struct ReplayArguments : Arguments {
    fs::path file;
    std::vector<std::string> overrides;
    fs::path table;
    int workers = 1;
    std::optional<std::uint32_t> seed;

    void declare(CLI::App& command) {
        addConfigFile(command, file, overrides);
        command.add_option("--table", table, "A column for each hyperparameter, and columns METRIC@STEP")
            ->type_name("CSV")
            ->required();
        command.add_option("--workers", workers, "How many trials train at once")
            ->check(CLI::Range(1, 1'000'000).description(""))
            ->type_name("N");
        command.add_option("--seed", seed, "By default the config's, or 0")->type_name("S");
    }
};

int searchReplay(const ReplayArguments& arguments) {
    auto config = ExperimentConfig::from(checkedConfig(arguments.file, arguments.overrides));
    config.seed = arguments.seed.value_or(config.seed);
    const std::string text = readNamedFile(arguments.table);
    Replay replay;
    if (const Message error = errorOf([&] {
            replay =
                replaySearch(config, CurveTable::parse(text, config.space, config.searcher.metric), arguments.workers);
        })) {
        refuse("table.in_file", {{"file", arguments.table.string()}, {"cause", error}});
    }
    if (const auto most = config.searcher.maxConcurrentTrials; most > 0 && most < arguments.workers) {
        printNotice(wording({"table.limited", {{"count", most}}}));
    }
    if (replay.outrun > 0) {
        printNotice(wording({"table.outrun", {{"count", replay.outrun}}}));
    }
    if (!arguments.json) {
        printReplay(replay, config.searcher);
        return 0;
    }
    Json finished = Json::array();
    for (const auto& [time, row, value] : replay.finished) {
        finished.push_back({{"time", time}, {"row", row}, {"value", value}});
    }
    printJson({{"finished", finished},
               {"trials", replay.trials},
               {"steps", replay.steps},
               {"time", replay.time},
               {"busy", replay.busy},
               {"outrun", replay.outrun}});
    return 0;
}

} // namespace

void addExperimentInsights(CommandGroup& experiment) {
    experiment.add("insights", "Show which hyperparameters matter, and what is in doubt", experimentInsights);
}

void addSearchCommands(CommandGroup& program) {
    CommandGroup search = program.addGroup("search", "Try a searcher without training anything");
    search.add("replay", "Run a config's searcher on a table of learning curves", searchReplay);
}

} // namespace thresher::cli
