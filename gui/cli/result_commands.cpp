#include "common/config/experiment_config.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/terminal_guard.h"
#include "gui/cli/views.h"
#include "gui/client/download.h"
#include "gui/client/table_export.h"
#include "gui/client/trial_list.h"
#include "searcher/space/space.h"

#include <cmath>
#include <iostream>

namespace thresher::cli {
namespace {

/// As pandas writes and reads it.
std::string cellOf(const Json& value) {
    if (value.is_boolean()) {
        return value ? "True" : "False";
    }
    if (value.is_null() || value.is_number()) {
        return value.is_null() ? "" : toStrictJson(value);
    }
    return csvText(displayText(value));
}

struct TableArguments : Arguments {
    std::int64_t id = 0;
    fs::path file;
    bool overwrite = false;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_option("-o,--output", file, "Write this CSV file instead")->type_name("FILE");
        addOverwrite(command, overwrite);
    }
};

int deliverTable(const TableArguments& arguments, const std::string& table) {
    if (fs::exists(arguments.file) && !arguments.overwrite) {
        refuse("parcel.exists", {{"path", arguments.file.string()}});
    }
    if (arguments.file.empty()) {
        if (arguments.json) {
            printJson({{"csv", table}});
        } else {
            const ExactOutput exact;
            std::cout << table;
        }
        return 0;
    }
    writeFile(arguments.file, table);
    return report(arguments, {{"file", arguments.file.string()}}, "Wrote " + arguments.file.string() + ".");
}

int experimentResults(const TableArguments& arguments) {
    Client client = arguments.connect();
    const auto experiment = client.call(api::GetExperiment{ExperimentId{arguments.id}});
    const auto space = ExperimentConfig::from(client.call(api::GetConfig{experiment.id}).config).space;
    std::string table;
    for (const Hyperparameter& leaf : space) {
        table += csvText("p:" + leaf.dottedName()) + ",";
    }
    table += "objective,job_id,job_status,m:timestamp_submit,m:timestamp_gather\n";
    const auto secondsAt = [&](Millis time) {
        return exactText(static_cast<double>(time - experiment.created) / 1000);
    };
    for (const api::TrialView& trial : listTrials(client, experiment.id)) {
        const std::vector<api::RunView> runs =
            hasEnded(trial.state) ? client.call(api::GetTrial{trial.id}).runs : std::vector<api::RunView>();
        if (runs.empty() || !runs.back().exit) {
            continue;
        }
        for (const Hyperparameter& leaf : space) {
            const Json* value = valueOf(trial.hparams, leaf);
            table += cellOf(value != nullptr ? *value : Json()) + ",";
        }
        // DeepHyper maximises, and marks a failure with F.
        const double objective = trial.metric().value_or(NAN) * (experiment.smallerIsBetter ? -1 : 1);
        table += (trial.state != TrialState::Failed && std::isfinite(objective) ? exactText(objective) : "F") + "," +
                 displayText(trial.candidate.number) +
                 (trial.state == TrialState::Canceled ? ",CANCELLED," : ",DONE,") + secondsAt(runs.front().started) +
                 "," + secondsAt(runs.back().exit->time) + "\n";
    }
    return deliverTable(arguments, table);
}

int experimentTable(const TableArguments& arguments) {
    Client client = arguments.connect();
    std::vector<Message> losses;
    const std::string table = curveTableOf(client, ExperimentId{arguments.id}, losses);
    printLosses(losses);
    return deliverTable(arguments, table);
}

struct Destination {
    /// Empty for `checkpoints`.
    fs::path folder;
    bool overwrite = false;
};

int downloadEach(const Arguments& arguments, const Destination& destination, Client& client,
                 const std::vector<api::CheckpointView>& checkpoints, bool hasOwnFolders) {
    if (checkpoints.empty()) {
        refuse("checkpoint.none_fits");
    }
    Json shown = Json::array();
    std::string lines;
    for (const api::CheckpointView& checkpoint : checkpoints) {
        const fs::path root = destination.folder.empty() ? "checkpoints" : destination.folder;
        const fs::path folder = hasOwnFolders || destination.folder.empty() ? root / checkpoint.uuid : root;
        shown.push_back(toJson(downloadCheckpoint(client, checkpoint.uuid, folder, destination.overwrite)));
        shown.back()["path"] = fs::absolute(folder).string();
        lines += "Downloaded trial " + displayText(checkpoint.trial) + "'s checkpoint to " + folder.string() + "\n";
    }
    if (arguments.json) {
        printJson(shown);
    } else {
        std::cout << lines;
    }
    return 0;
}

struct ExperimentDownloadArguments : Arguments {
    std::int64_t id = 0;
    std::int64_t count = 1;
    Destination destination;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_option("--top-n", count, "Of this many trials")->type_name("N");
        addDownloadOptions(command, destination.folder, destination.overwrite);
    }
};

int experimentDownload(const ExperimentDownloadArguments& arguments) {
    Client client = arguments.connect();
    const auto experiment = client.call(api::GetExperiment{ExperimentId{arguments.id}});
    const api::Checkpoints all = client.call(api::ListCheckpoints{.experiment = experiment.id, .skipsDeleted = true});
    if (experiment.bestTrial && all.bestOf(experiment.bestTrial) == nullptr) {
        refuse("checkpoint.winner_has_none", {{"trial", experiment.bestTrial}});
    }
    std::vector<api::CheckpointView> chosen;
    for (const std::string& uuid :
         all.ranking.ofTrials | std::views::take(std::max<std::int64_t>(0, arguments.count))) {
        chosen.push_back(all.named(uuid));
    }
    return downloadEach(arguments, arguments.destination, client, chosen, true);
}

struct TrialDownloadArguments : Arguments {
    std::int64_t id = 0;
    bool best = false;
    std::string uuid;
    Destination destination;

    void declare(CLI::App& command) {
        addId(command, id);
        auto* bestFlag = command.add_flag("--best", best, "The one with the best metric");
        command.add_flag("--latest", "The newest, which is the default")->excludes(bestFlag);
        command.add_option("--uuid", uuid, "That one");
        addDownloadOptions(command, destination.folder, destination.overwrite);
    }
};

int trialDownload(const TrialDownloadArguments& arguments) {
    Client client = arguments.connect();
    const api::TrialView trial = client.call(api::GetTrial{TrialId{arguments.id}}).trial;
    const api::Checkpoints all = client.call(api::ListCheckpoints{trial.experiment, trial.id, true});
    auto own = all.checkpoints;
    std::erase_if(
        own, [&](const api::CheckpointView& one) { return !arguments.uuid.empty() && one.uuid != arguments.uuid; });
    const api::CheckpointView* chosen =
        own.empty() ? nullptr : &*std::ranges::max_element(own, {}, [](const api::CheckpointView& one) {
            return std::pair(one.steps, one.time);
        });
    if (arguments.best) {
        chosen = all.bestOf(trial.id);
    }
    return downloadEach(arguments, arguments.destination, client,
                        chosen != nullptr ? std::vector{*chosen} : std::vector<api::CheckpointView>(), false);
}

} // namespace

void addExperimentTables(CommandGroup& experiment) {
    experiment.add("results", "Print its ended trials in DeepHyper's columns", experimentResults);
    experiment.add("table", "Print its trials' curves, for `thresher search replay`", experimentTable);
}

void addExperimentDownload(CommandGroup& experiment) {
    experiment.add("download", "Fetch the best checkpoints, each into a folder", experimentDownload);
}

void addTrialDownload(CommandGroup& trial) {
    trial.add("download", "Fetch one of its checkpoints", trialDownload);
}

} // namespace thresher::cli
