#include "common/config/live_keys.h"
#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/terminal_guard.h"
#include "gui/cli/trial_table.h"
#include "gui/cli/views.h"
#include "gui/client/trial_list.h"

#include <iostream>

namespace thresher::cli {
namespace {

int showTrial(const Arguments& arguments, const api::TrialDetail& detail) {
    const api::TrialView& trial = detail.trial;
    if (arguments.json) {
        printJson(toJson(detail));
        return 0;
    }
    std::vector<Row> rows{{"Trial", std::to_string(numberOf(trial.id))},
                          {"Name", trial.marks.name},
                          {"Experiment", std::to_string(numberOf(trial.experiment))},
                          {"Tags", listText(trial.marks.tags)},
                          {"Notes", trial.marks.notes},
                          {"Starred", trial.marks.isStarred ? "yes" : ""},
                          {"Hidden", trial.marks.isHidden ? "yes" : ""},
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
    printSummary(trial);
    return 0;
}

struct TrialListArguments : Arguments {
    std::int64_t id = 0;
    bool csv = false;
    std::vector<std::string> columns;

    void declare(CLI::App& command) {
        addId(command, id, "EXPERIMENT");
        addCsv(command, csv);
        command.add_option("--columns", columns, "With commas, such as lr,val/acc,val/acc.max,duration; or all")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->type_name("NAMES");
    }
};

int trialList(const TrialListArguments& arguments) {
    Client client = arguments.connect();
    const ExperimentId id{arguments.id};
    auto trials = listTrials(client, id);
    if (arguments.json) {
        printJson(toJson(trials));
    } else if (!arguments.columns.empty()) {
        const api::ExperimentView experiment = client.call(api::GetExperiment{id});
        std::ranges::stable_sort(trials, {},
                                 [&](const api::TrialView& trial) { return trial.rank(experiment.smallerIsBetter); });
        printTrialColumns(trials, arguments.columns, arguments.csv, experiment.metric);
    } else if (arguments.csv) {
        const ExactOutput exact;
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

int trialShow(const IdArguments& arguments) {
    return showTrial(arguments, arguments.connect().call(api::GetTrial{TrialId{arguments.id}}));
}

int trialKill(const IdArguments& arguments) {
    return showTrial(arguments, arguments.connect().call(api::KillTrial{TrialId{arguments.id}}));
}

int trialStop(const IdArguments& arguments) {
    return showTrial(arguments, arguments.connect().call(api::StopTrial{TrialId{arguments.id}}));
}

int trialRevive(const IdArguments& arguments) {
    return showTrial(arguments, arguments.connect().call(api::ReviveTrial{TrialId{arguments.id}}));
}

struct MarkArguments : Arguments {
    std::vector<std::int64_t> ids;
    api::MarkTrials marks;

    void declare(CLI::App& command) {
        command.add_option("ID", ids, "One trial or several")->required();
        addText(command, "--name", marks.name, "A name; an empty one removes it");
        addText(command, "--notes", marks.notes, "Free text");
        command.add_option("--tag", marks.addedTags, "Add these, with commas")->delimiter(',')->allow_extra_args(false);
        command.add_option("--untag", marks.removedTags, "Remove these")->delimiter(',')->allow_extra_args(false);
        command.add_flag("--star,!--unstar", marks.isStarred, "Give or take a star");
        command.add_flag("--hide,!--unhide", marks.isHidden, "Leave it out of charts, or show it again");
    }
};

int trialAnnotate(const MarkArguments& arguments) {
    api::MarkTrials request = arguments.marks;
    std::ranges::transform(arguments.ids, std::back_inserter(request.trials), [](auto id) { return TrialId{id}; });
    Client client = arguments.connect();
    client.call(request);
    std::vector<api::TrialView> trials;
    trials.reserve(request.trials.size());
    for (const TrialId id : request.trials) {
        trials.push_back(client.call(api::GetTrial{id}).trial);
    }
    if (arguments.json) {
        printJson(toJson(trials));
    } else {
        printTrialColumns(trials, {"trial.name", "trial.tags", "trial.starred", "trial.hidden"}, false);
    }
    return 0;
}

struct TrialAddArguments : Arguments {
    std::int64_t id = 0;
    std::vector<std::string> assignments;
    std::optional<std::int64_t> like;

    void declare(CLI::App& command) {
        addId(command, id, "EXPERIMENT");
        command.add_option("VALUE", assignments, "Of a hyperparameter; the others are drawn")->type_name("NAME=VALUE");
        command.add_option("--like", like, "Take the others from this trial")->type_name("ID");
    }
};

int trialAdd(const TrialAddArguments& arguments) {
    api::AddTrial request{ExperimentId{arguments.id}, valuesIn(arguments.assignments)};
    if (arguments.like) {
        request.like = TrialId{*arguments.like};
    }
    return showTrial(arguments, arguments.connect().call(request));
}

} // namespace

void addTrialCommands(CommandGroup& program) {
    CommandGroup trial = program.addGroup("trial", "Read trials, their metrics and their logs");
    trial.add("list", "List an experiment's trials", trialList);
    trial.add("show", "Show a trial and its runs", trialShow);
    addTrialMetrics(trial);
    addTrialLogs(trial);
    addTrialOutputs(trial);
    addTrialMedia(trial);
    addTrialDownload(trial);
    addTrialReproduce(trial);
    trial.add("annotate", "Name, star, tag or hide trials", trialAnnotate);
    trial.add("kill", "End one trial at once; the search goes on", trialKill);
    trial.add("stop", "Ask one trial to save and end; the search goes on", trialStop);
    trial.add("revive", "Train on a trial that was cut or stopped, to full length", trialRevive);
    trial.add("add", "Add a trial by hand, which trains in full", trialAdd);
}

} // namespace thresher::cli
