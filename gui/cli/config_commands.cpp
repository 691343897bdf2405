#include "common/config/check.h"
#include "common/config/describe.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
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

void printWarnings(const Arguments& arguments, const ConfigReport& report) {
    for (const Diagnostic& warning : report.warnings) {
        printNotice("Warning: " + wording(located(arguments.file, warning)));
    }
}

} // namespace

int init(const Arguments& arguments) {
    const fs::path target = arguments.folder.empty() ? arguments.file.parent_path() / "search.yaml" : arguments.folder;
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

int configCheck(const Arguments& arguments) {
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
    printWarnings(arguments, report);
    if (!report.ok()) {
        throw Failure(problemsOf(arguments.file, report), true);
    }
    std::cout << arguments.file.string() << " is valid.\n";
    return 0;
}

Json checkedConfig(const Arguments& arguments) {
    const ConfigReport report = checkConfig(readConfigFile(arguments.file), arguments.overrides);
    if (!report.ok()) {
        throw Failure(problemsOf(arguments.file, report), true);
    }
    printWarnings(arguments, report);
    return report.config;
}

int configPreview(const Arguments& arguments) {
    const auto config = ExperimentConfig::from(checkedConfig(arguments));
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
    const Json rule = searcher.promotes() ? "promotion" : "stopping";
    printJson({{"searcher", searcher.method},
               {"rule", searcher.isAsha() ? rule : Json()},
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

} // namespace thresher::cli
