#include "common/config/check.h"
#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/client/crashes.h"
#include "gui/client/trial_list.h"
#include "searcher/analysis/insight.h"
#include "searcher/analysis/replay.h"

#include <algorithm>
#include <iostream>

namespace thresher::cli {
namespace {

Json wordingOrNull(const Message& message) {
    return message ? Json(wording(message)) : Json();
}

Json influenceJson(const Influence& influence) {
    Json marginal = Json::array();
    for (const auto& [value, beats, range] : influence.marginal) {
        marginal.push_back({{"value", value}, {"beats", beats}, {"low", range.low}, {"high", range.high}});
    }
    return {{"name", influence.name},       {"importance", influence.importance}, {"low", influence.range.low},
            {"high", influence.range.high}, {"outranks", influence.outranks},     {"marginal", marginal}};
}

Json crashesJson(const CrashGroup& group) {
    static constexpr std::array relations{"=", ">=", "<="};
    Json conditions = Json::array();
    for (const auto& [name, relation, value] : group.ground.conditions) {
        conditions.push_back(
            {{"name", name}, {"relation", relations.at(static_cast<std::size_t>(relation))}, {"value", value}});
    }
    return {{"summary", wording(group.headline())},
            {"cause", wording(group.cause)},
            {"trials", group.trials},
            {"restarting", group.restarting},
            {"conditions", conditions}};
}

Json insightJson(const Insight& insight, const std::vector<CrashGroup>& crashes) {
    const auto listOf = [](const auto& items, const auto& jsonOf) {
        Json list = Json::array();
        std::ranges::transform(items, std::back_inserter(list), jsonOf);
        return list;
    };
    return {{"hyperparameters", listOf(insight.influences, influenceJson)},
            {"verdict", wordingOrNull(insight.verdict)},
            {"interplay", wordingOrNull(insight.interplay)},
            {"basis", wordingOrNull(insight.basis)},
            {"caveat", wordingOrNull(insight.caveat)},
            {"warnings", listOf(insight.warnings, wordingOrNull)},
            {"crashes", listOf(crashes, crashesJson)}};
}

void printInfluences(const std::vector<Influence>& influences) {
    const auto percent = [](double share) { return percentText(share + 0.005); };
    const auto span = [](const Json& from, const Json& to) {
        return displayText(from) + (from == to ? "" : " to " + displayText(to));
    };
    std::vector<Row> rows{
        {"PLACE", "HYPERPARAMETER", "IMPORTANCE", "LIKELY", "GOOD VALUES", "BEATS", "WORST NEAR", "BEATS"}};
    for (const Influence& one : influences) {
        const auto [worst, best] = std::ranges::minmax(one.marginal, {}, &Influence::Mark::beats);
        const auto [from, to] = one.goodValues();
        Row& row = rows.emplace_back(Row{span(one.bestPlace, one.worstPlace), one.name, percent(one.importance),
                                         span(percent(one.range.low), percent(one.range.high))});
        for (const std::string& cell :
             {span(from, to), percent(best.beats), displayText(worst.value), percent(worst.beats)}) {
            row.push_back(one.hasClearEffect() ? cell : "-");
        }
    }
    printTable(rows);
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
    const std::vector<CrashGroup> crashes =
        crashGroupsOf(client.call(api::GetExperiment{id}).searched, listTrials(client, id));
    if (arguments.json) {
        printJson(insightJson(insight, crashes));
        return 0;
    }
    if (!insight.influences.empty()) {
        printInfluences(insight.influences);
    }
    for (const Message& line : {insight.verdict, insight.caveat, insight.interplay, insight.basis}) {
        if (line) {
            printTable({{wording(line)}});
        }
    }
    for (const CrashGroup& group : crashes) {
        printTable({{wording(group.headline()) + " (such as trial " + displayText(group.trials.front()) + ")"}});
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
