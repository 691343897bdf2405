#include "common/config/check.h"
#include "common/config/describe.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/client/script_draft.h"
#include "searcher/analysis/preview.h"

#include <iostream>

namespace thresher::cli {
namespace {

Json diagnosticsJson(const std::vector<Diagnostic>& diagnostics) {
    Json list = Json::array();
    for (const auto& [location, message] : diagnostics) {
        list.push_back({{"line", location.line},
                        {"column", location.column},
                        {"code", message.code},
                        {"message", wording(message)}});
    }
    return list;
}

void printWarnings(const fs::path& file, const ConfigReport& report) {
    for (const Diagnostic& warning : report.warnings) {
        printNotice("Warning: " + wording(located(file, warning)));
    }
}

struct InitArguments : Arguments {
    fs::path file;
    fs::path output;
    bool overwrite = false;

    void declare(CLI::App& command) {
        addPath(command, "SCRIPT", file, "A Python file");
        command.add_option("-o,--output", output, "By default search.yaml beside it")->type_name("FILE");
        addOverwrite(command, overwrite);
    }
};

int init(const InitArguments& arguments) {
    const fs::path target = arguments.output.empty() ? arguments.file.parent_path() / "search.yaml" : arguments.output;
    if (fs::exists(target) && !arguments.overwrite) {
        refuse("parcel.exists", {{"path", target.string()}});
    }
    const std::string text = draftConfigFor(arguments.file, fs::absolute(target).parent_path());
    writeFile(target, text);
    if (arguments.json) {
        printJson({{"file", target.string()}, {"text", text}});
    } else {
        std::cout << text;
        printNotice("\nWrote " + target.string() +
                    ". Look it over. A test then tries it, and fills in its marked lines: thresher run --test " +
                    shellQuoted(target.string()));
    }
    return 0;
}

struct ConfigArguments : Arguments {
    fs::path file;
    std::vector<std::string> overrides;

    void declare(CLI::App& command) { addConfigFile(command, file, overrides); }
};

int configCheck(const ConfigArguments& arguments) {
    ConfigReport report;
    try {
        report = checkConfig(readConfigFile(arguments.file), arguments.overrides);
    } catch (const Failure& unreadable) {
        if (!arguments.json) {
            throw;
        }
        report.errors.push_back({{}, unreadable.message()});
    }
    if (arguments.json) {
        printJson({{"ok", report.ok()},
                   {"errors", diagnosticsJson(report.errors)},
                   {"warnings", diagnosticsJson(report.warnings)},
                   {"config", report.config}});
        return report.ok() ? 0 : 2;
    }
    printWarnings(arguments.file, report);
    if (!report.ok()) {
        throw Failure(problemsOf(arguments.file, report), true);
    }
    std::cout << arguments.file.string() << " is valid.\n";
    return 0;
}

int configPreview(const ConfigArguments& arguments) {
    const auto config = ExperimentConfig::from(checkedConfig(arguments.file, arguments.overrides));
    const SearcherConfig& searcher = config.searcher;
    const Preview preview = previewSearch(config);
    if (!arguments.json) {
        for (const Message& line : describe(preview, searcher)) {
            std::cout << wording(line) << '\n';
        }
        return 0;
    }
    const bool hasLength = searcher.length > 0;
    Json brackets = Json::array();
    for (const auto& [plan, reaching] : preview.brackets) {
        brackets.push_back({{"trials", plan.trials},
                            {"concurrency", plan.concurrency},
                            {"rungs", hasLength ? Json(plan.rungs) : Json::array()},
                            {"reaching", hasLength ? Json(reaching) : Json::array()}});
    }
    const Json rule = searcher.resumesTrials() ? "promotion" : "stopping";
    printJson({{"searcher", searcher.method},
               {"rule", searcher.judgesAtRungs() ? rule : Json()},
               {"unit", searcher.unit.empty() ? Json() : Json(searcher.unit)},
               {"trials", preview.trials},
               {"brackets", brackets},
               {"budget", hasLength ? Json(preview.budget) : Json()},
               {"full_budget", hasLength ? Json(preview.fullBudget) : Json()}});
    return 0;
}

int configSchema(const Arguments& /*arguments*/) {
    printJson(configJsonSchema());
    return 0;
}

int configReferencePage(const Arguments& arguments) {
    if (arguments.json) {
        printJson({{"markdown", configReference()}});
    } else {
        std::cout << configReference();
    }
    return 0;
}

} // namespace

Json checkedConfig(const fs::path& file, const std::vector<std::string>& overrides) {
    const ConfigReport report = checkConfig(readConfigFile(file), overrides);
    if (!report.ok()) {
        throw Failure(problemsOf(file, report), true);
    }
    printWarnings(file, report);
    return report.config;
}

void addInit(CommandGroup& program) {
    program.add("init", "Draft a config for a script, or for a problem of DeepHyper's", init);
}

void addConfigCommands(CommandGroup& program) {
    CommandGroup config = program.addGroup("config", "Check and preview a config without running it");
    config.add("check", "Report every error and warning, with line and column", configCheck);
    config.add("preview", "Show the brackets, rungs and expected cost", configPreview);
    config.add("schema", "Print the JSON Schema of configs, for editors", configSchema);
    config.add("reference", "Print the reference of all keys", configReferencePage);
}

} // namespace thresher::cli
