#include "common/config/yaml.h"
#include "common/messages/wording.h"
#include "common/os/terminal.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/terminal_guard.h"
#include "gui/cli/views.h"
#include "gui/client/submission.h"

#include <iostream>

namespace thresher::cli {
namespace {

struct AnnotateArguments : Arguments {
    std::int64_t id = 0;
    api::Annotate annotation;

    void declare(CLI::App& command) {
        addId(command, id);
        addText(command, "--name", annotation.name, "A new name");
        command.add_option("--labels", annotation.labels, "All of its labels, with commas")
            ->delimiter(',')
            ->allow_extra_args(false);
        addText(command, "--notes", annotation.notes, "Free text");
        addText(command, "--project", annotation.project, "Its project; an empty one removes it");
    }
};

int experimentAnnotate(const AnnotateArguments& arguments) {
    api::Annotate request = arguments.annotation;
    request.experiment = ExperimentId{arguments.id};
    if (request.labels) {
        std::erase(*request.labels, "");
    }
    return showExperiment(arguments, arguments.connect().call(request));
}

struct LabelArguments : Arguments {
    bool adds = false;
    std::int64_t id = 0;
    std::string label;

    void declare(CLI::App& command) {
        addId(command, id);
        addWord(command, "LABEL", label, "Free text");
    }
};

int experimentLabel(const LabelArguments& arguments) {
    api::ChangeLabels request{.experiment = ExperimentId{arguments.id}};
    auto& labels = arguments.adds ? request.addedLabels : request.removedLabels;
    labels.push_back(arguments.label);
    return showExperiment(arguments, arguments.connect().call(request));
}

constexpr const char* changeableKeys =
    "hyperparameters.NAME.KEY, max_trials, max_length, max_time, max_concurrent_trials, sampler, "
    "budget_hours, budget_gpu_hours, target, smaller_is_better, score, weight, priority, max_slots, "
    "output_limit_mb or a save_* key";

struct ExperimentSetArguments : Arguments {
    std::int64_t id = 0;
    std::vector<std::string> assignments;

    void declare(CLI::App& command) {
        addId(command, id);
        addAssignments(command, assignments, changeableKeys);
    }
};

int experimentSet(const ExperimentSetArguments& arguments) {
    return showExperiment(
        arguments, arguments.connect().call(api::Reconfigure{ExperimentId{arguments.id}, arguments.assignments}));
}

struct ContinueArguments : Arguments {
    std::int64_t id = 0;
    std::vector<std::string> assignments;
    bool retriesFailed = false;
    bool takesNewCode = false;
    fs::path folder;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_option("SETTING", assignments, changeableKeys)->type_name("KEY=VALUE");
        command.add_flag("--retry-failed", retriesFailed, "Run its failed trials again");
        command.add_flag("--new-code", takesNewCode, "Take the code anew from the experiment's folder");
        command.add_option("--code", folder, "Take the code from this folder")->type_name("DIR");
    }
};

int experimentContinue(const ContinueArguments& arguments) {
    Client client = arguments.connect();
    api::Continue request{ExperimentId{arguments.id}, arguments.assignments, arguments.retriesFailed};
    if (arguments.takesNewCode || !arguments.folder.empty()) {
        const api::Config now = client.call(api::GetConfig{request.experiment});
        request.code = packCodeFor(now.config, arguments.folder.empty() ? fs::path(now.codeFolder) : arguments.folder,
                                   arguments.open());
    }
    return showExperiment(arguments, client.call(std::move(request)));
}

struct ExperimentListArguments : Arguments {
    bool all = false;
    bool trash = false;
    std::optional<std::string> project;
    bool csv = false;

    void declare(CLI::App& command) {
        command.add_flag("-a,--all", all, "Archived ones too");
        command.add_flag("--trash", trash, "The deleted ones that can still be restored, instead");
        addText(command, "--project", project, "Only those of this project");
        addCsv(command, csv);
    }
};

int experimentList(const ExperimentListArguments& arguments) {
    auto experiments = arguments.connect().call(api::ListExperiments{arguments.trash}).experiments;
    std::erase_if(experiments, [&](const api::ExperimentView& one) {
        return (one.isArchived && !arguments.all && !arguments.trash) ||
               one.project != arguments.project.value_or(one.project);
    });
    if (arguments.json) {
        printJson(toJson(experiments));
        return 0;
    }
    std::vector<Row> rows{
        {"ID", "NAME", "STATE", "PROGRESS", "TRIALS", "BEST", arguments.trash ? "KEPT UNTIL" : "CREATED"}};
    for (const api::ExperimentView& experiment : experiments) {
        rows.push_back({std::to_string(numberOf(experiment.id)), experiment.name,
                        nameOf(experiment.state) + (experiment.isArchived ? ", archived" : ""),
                        percentText(experiment.progress), trialCountsText(experiment),
                        experiment.bestMetric ? experiment.metric + " " + numberText(experiment.bestMetric) +
                                                    (experiment.smallerIsBetter ? " (lowest)" : " (highest)")
                                              : "",
                        localTime(experiment.expires.value_or(experiment.created))});
    }
    if (arguments.csv) {
        printCsv(rows);
    } else {
        printTable(rows);
    }
    return 0;
}

int experimentShow(const IdArguments& arguments) {
    return showExperiment(arguments, arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}}));
}

struct ExperimentConfigArguments : Arguments {
    std::int64_t id = 0;
    int revision = 0;
    bool original = false;

    void declare(CLI::App& command) {
        addId(command, id);
        auto* earlier = command.add_option("--revision", revision, "As it was then, counted from 1")->type_name("N");
        earlier->excludes(command.add_flag("--original", original, "The file as it was written"));
    }
};

int experimentConfig(const ExperimentConfigArguments& arguments) {
    const api::Config config = arguments.connect().call(api::GetConfig{ExperimentId{arguments.id}, arguments.revision});
    if (arguments.json) {
        printJson(arguments.original ? Json(config.text.view()) : config.config);
    } else {
        // Saved as a file, the original must be the same in any encoding.
        std::optional<ExactOutput> exact;
        if (std::error_code unknowable; arguments.original && fs::is_regular_file("/dev/stdout", unknowable)) {
            exact.emplace();
        }
        std::cout << (arguments.original ? std::string(config.text.view()) : writeYaml(config.config));
    }
    return 0;
}

struct ChangeArguments : Arguments {
    api::Action action = api::Action::Pause;
    std::int64_t id = 0;
    bool yes = false;
    bool now = false;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_flag("-y,--yes", yes, "Ask nothing");
        if (action == api::Action::Delete) {
            command.add_flag("--now", now, "Remove it for good, with its metrics, logs, checkpoints and outputs");
        }
    }
};

/// Without a terminal, nobody can be asked.
bool confirmPause(const ChangeArguments& arguments) {
    const auto experiment = arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}});
    if (!experiment.cannotResume || experiment.count(TrialState::Running) == 0) {
        return true;
    }
    printNotice(wording({"experiment.cannot_resume"}));
    std::string answer = "y";
    if (isTerminal(standardInput)) {
        printNotice("Pause it? [y/N] ", false);
        std::getline(std::cin, answer);
    }
    return lowerCase(answer).starts_with('y');
}

int experimentChange(const ChangeArguments& arguments) {
    const api::Action action = arguments.action;
    if (action == api::Action::Pause && !arguments.yes && !confirmPause(arguments)) {
        return 1;
    }
    const api::ChangeExperiment request{ExperimentId{arguments.id}, arguments.now ? api::Action::Purge : action};
    const auto experiment = arguments.connect().call(request);
    if (action != api::Action::Delete) {
        return showExperiment(arguments, experiment);
    }
    const std::string id = std::to_string(arguments.id);
    if (arguments.now) {
        return report(arguments, {{"id", experiment.id}, {"deleted", true}, {"kept_until", nullptr}},
                      "Deleted experiment " + id + " for good, with its checkpoints and outputs.");
    }
    const Millis until = experiment.expires.value_or(0);
    return report(arguments, {{"id", experiment.id}, {"deleted", true}, {"kept_until", api::isoTime(until)}},
                  "Experiment " + id + " is in the trash until " + localTime(until) +
                      ". To undo: thresher experiment restore " + id);
}

} // namespace

int showExperiment(const Arguments& arguments, const api::ExperimentView& experiment) {
    if (arguments.json) {
        printJson(toJson(experiment));
    } else {
        printExperiment(experiment);
    }
    return 0;
}

void addExperimentCommands(CommandGroup& program) {
    using enum api::Action;
    CommandGroup experiment = program.addGroup("experiment", "Create, watch and steer experiments");
    addExperimentCreate(experiment);
    experiment.add("list", "List experiments", experimentList);
    addExperimentLogs(experiment);
    addExperimentTables(experiment);
    addExperimentInsights(experiment);
    addExperimentDownload(experiment);
    addExperimentOutputs(experiment);
    CommandGroup label = experiment.addGroup("label", "Add or remove one label");
    label.add("add", "", experimentLabel, {.adds = true});
    label.add("remove", "", experimentLabel, {.adds = false});
    experiment.add("show", "Show state, best trial and warnings", experimentShow);
    addExperimentWait(experiment);
    experiment.add("config", "Print its config with defaults and seed filled in", experimentConfig);
    addExperimentExportAndImport(experiment);
    experiment.add("annotate", "Change its name, project, labels or notes", experimentAnnotate);
    experiment.add("set", "Change its ranges, size, budget, share of the slots or clean-up", experimentSet);
    experiment.add("continue", "Go on after its end, or with fixed code", experimentContinue);
    addExperimentRecheck(experiment);
    for (const auto& [action, help] : {std::pair{Pause, "Ask its trials to save and exit, until it is resumed"},
                                       {Resume, "Go on after a pause"},
                                       {Cancel, "Ask its trials to save and exit, and end it"},
                                       {Kill, "End it and its trials at once"},
                                       {Archive, "Hide an ended experiment from lists"},
                                       {Unarchive, "Show it in lists again"},
                                       {Delete, "Move an ended experiment to the trash, for a week"},
                                       {Restore, "Bring it back from the trash"}}) {
        experiment.add(nameOf(action), help, experimentChange, {.action = action});
    }
}

} // namespace thresher::cli
