#include "common/config/experiment_config.h"
#include "common/os/crypto.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
#include "gui/cli/event_file.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/client/download.h"
#include "gui/client/table_export.h"
#include "searcher/space/space.h"

#include <cmath>
#include <iostream>

namespace thresher::cli {
namespace {

std::vector<api::TrialView> chosenTrials(Client& client, const Arguments& arguments) {
    std::vector<api::TrialView> trials;
    for (const std::int64_t id : arguments.experiments) {
        std::ranges::copy(client.call(api::ListTrials{ExperimentId{id}}).trials, std::back_inserter(trials));
    }
    for (const std::int64_t id : arguments.trials) {
        trials.push_back(client.call(api::GetTrial{TrialId{id}}).trial);
    }
    return trials;
}

void writeEvents(Client& client, const api::TrialView& trial, const fs::path& root) {
    const fs::path folder = root / ("experiment-" + displayText(trial.experiment)) / ("trial-" + displayText(trial.id));
    fs::create_directories(folder);
    const EventFile file(folder / "events.out.tfevents.0.thresher");
    for (const SeriesName& series : client.call(api::ListSeries{trial.experiment, trial.id}).series) {
        client.forEachPage({trial.id, series},
                           [&](const Points& points) { file.add(series.group + "/" + series.name, points); });
    }
}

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

int deliverTable(const Arguments& arguments, const std::string& table) {
    if (fs::exists(arguments.file) && !arguments.overwrite) {
        refuse("parcel.exists", {{"path", arguments.file.string()}});
    }
    if (arguments.file.empty()) {
        arguments.json ? printJson({{"csv", table}}) : void(std::cout << table);
        return 0;
    }
    writeFile(arguments.file, table);
    return report(arguments, {{"file", arguments.file.string()}}, "Wrote " + arguments.file.string() + ".");
}

int downloadEach(const Arguments& arguments, Client& client, const std::vector<api::CheckpointView>& checkpoints,
                 bool hasOwnFolders) {
    if (checkpoints.empty()) {
        refuse("checkpoint.none_fits");
    }
    Json shown = Json::array();
    std::string lines;
    for (const api::CheckpointView& checkpoint : checkpoints) {
        const fs::path root = arguments.folder.empty() ? "checkpoints" : arguments.folder;
        const fs::path folder = hasOwnFolders || arguments.folder.empty() ? root / checkpoint.uuid : root;
        shown.push_back(toJson(downloadCheckpoint(client, checkpoint.uuid, folder, arguments.overwrite)));
        shown.back()["path"] = fs::absolute(folder).string();
        lines += "Downloaded trial " + displayText(checkpoint.trial) + "'s checkpoint to " + folder.string() + "\n";
    }
    arguments.json ? printJson(shown) : void(std::cout << lines);
    return 0;
}

} // namespace

int experimentResults(const Arguments& arguments) {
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
    for (const api::TrialView& trial : client.call(api::ListTrials{experiment.id}).trials) {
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

int experimentTable(const Arguments& arguments) {
    Client client = arguments.connect();
    return deliverTable(arguments, curveTableOf(client, ExperimentId{arguments.id}));
}

int tensorboard(const Arguments& arguments) {
    Client client = arguments.connect();
    const std::vector<api::TrialView> trials = chosenTrials(client, arguments);
    if (trials.empty()) {
        refuse("tensorboard.no_trials");
    }
    const bool opens = arguments.folder.empty();
    if (opens && findProgram("tensorboard", currentEnvironment()).empty()) {
        fail("tensorboard.missing");
    }
    const fs::path root = opens ? fs::temp_directory_path() / ("thresher-" + randomUuid()) : arguments.folder;
    const RemovedAtEnd tidy(opens ? root : "");
    if (opens) {
        createPrivateFolder(root);
    }
    std::ranges::for_each(trials, [&](const api::TrialView& trial) { writeEvents(client, trial, root); });
    if (!opens) {
        return report(arguments, {{"folder", root.string()}, {"trials", trials.size()}},
                      "Wrote the event files of " + displayText(trials.size()) + " trials into " + root.string() + ".");
    }
    std::vector<std::string> command{"tensorboard", "--logdir", root, "--host", "127.0.0.1"};
    if (arguments.port) {
        command.push_back("--port=" + std::to_string(*arguments.port));
    }
    return runInTerminal(command) == 0 || stopSignal().take() ? 0 : 1;
}

int experimentDownload(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto experiment = client.call(api::GetExperiment{ExperimentId{arguments.id}});
    const api::Checkpoints all = client.call(api::ListCheckpoints{experiment.id});
    if (experiment.bestTrial && all.bestOf(experiment.bestTrial) == nullptr) {
        refuse("checkpoint.winner_has_none", {{"trial", experiment.bestTrial}});
    }
    std::vector<api::CheckpointView> chosen;
    for (const std::string& uuid :
         all.ranking.ofTrials | std::views::take(std::max<std::int64_t>(0, arguments.count))) {
        chosen.push_back(all.named(uuid));
    }
    return downloadEach(arguments, client, chosen, true);
}

int trialDownload(const Arguments& arguments) {
    Client client = arguments.connect();
    const api::TrialView trial = client.call(api::GetTrial{TrialId{arguments.id}}).trial;
    const api::Checkpoints all = client.call(api::ListCheckpoints{trial.experiment, trial.id});
    auto own = all.checkpoints;
    std::erase_if(own, [&](const api::CheckpointView& one) {
        return one.isDeleted || (!arguments.uuid.empty() && one.uuid != arguments.uuid);
    });
    const api::CheckpointView* chosen =
        own.empty() ? nullptr : &*std::ranges::max_element(own, {}, [](const api::CheckpointView& one) {
            return std::pair(one.steps, one.time);
        });
    if (arguments.best) {
        chosen = all.bestOf(trial.id);
    }
    return downloadEach(arguments, client,
                        chosen != nullptr ? std::vector{*chosen} : std::vector<api::CheckpointView>(), false);
}

} // namespace thresher::cli
