#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/master/client/download.h"

#include <iostream>

namespace thresher::cli {

int checkpointList(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto experiment = client.call(api::GetExperiment{ExperimentId{arguments.id}});
    auto checkpoints = client.call(api::ListCheckpoints{experiment.id}).checkpoints;
    if (arguments.best) {
        const Checkpoint* best = bestCheckpoint(checkpoints, experiment.smallerIsBetter);
        checkpoints = best != nullptr ? std::vector{*best} : std::vector<Checkpoint>{};
    }
    if (arguments.json) {
        printJson(toJson(checkpoints));
        return 0;
    }
    std::vector<Row> rows{{"UUID", "TRIAL", "STEPS", experiment.metric, "SIZE", "STATE", "AGENT"}};
    for (const Checkpoint& checkpoint : checkpoints) {
        rows.push_back({checkpoint.uuid, std::to_string(numberOf(checkpoint.trial)), std::to_string(checkpoint.steps),
                        numberText(checkpoint.score), sizeText(checkpoint.size()),
                        checkpoint.isDeleted ? "deleted" : "stored", checkpoint.agent});
    }
    printTable(rows);
    return 0;
}

int checkpointDownload(const Arguments& arguments) {
    Client client = arguments.connect();
    const fs::path folder = arguments.folder.empty() ? "checkpoints" / fs::path(arguments.uuid) : arguments.folder;
    const Checkpoint checkpoint = downloadCheckpoint(client, arguments.uuid, folder, arguments.overwrite);
    if (arguments.json) {
        Json shown = toJson(checkpoint);
        shown["path"] = fs::absolute(folder).string();
        printJson(shown);
    } else {
        std::cout << "Downloaded " << sizeText(checkpoint.size()) << " to " << folder.string() << '\n';
    }
    return 0;
}

} // namespace thresher::cli
