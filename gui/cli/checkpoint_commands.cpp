#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/client/download.h"

#include <iostream>

namespace thresher::cli {
namespace {

std::string checkpointStateText(const api::CheckpointView& checkpoint) {
    if (checkpoint.isDeleted) {
        return "deleted";
    }
    return std::string(checkpoint.isDamaged ? "damaged" : "stored") + (checkpoint.isPinned ? ", pinned" : "") +
           (checkpoint.isRegistered ? ", registered" : "") + (checkpoint.isInBucket ? ", in the bucket" : "");
}

int showCheckpoint(const Arguments& arguments, const api::CheckpointView& checkpoint) {
    if (arguments.json) {
        printJson(toJson(checkpoint));
        return 0;
    }
    std::vector<Row> rows{{"Checkpoint", checkpoint.uuid},
                          {"State", checkpointStateText(checkpoint)},
                          {"Trial", std::to_string(numberOf(checkpoint.trial)) + ", of experiment " +
                                        std::to_string(numberOf(checkpoint.experiment))},
                          {"Steps", std::to_string(checkpoint.steps)},
                          {"Metric", numberText(checkpoint.score)},
                          {"Size", sizeText(checkpoint.size())},
                          {"Agents", checkpoint.isDeleted ? "" : listText(checkpoint.holders())},
                          {"Bucket", checkpoint.isInBucket ? checkpoint.url : ""},
                          {"Metadata", checkpoint.metadata}};
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    return 0;
}

} // namespace

int checkpointList(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto experiment = client.call(api::GetExperiment{ExperimentId{arguments.id}});
    const api::Checkpoints all = client.call(api::ListCheckpoints{experiment.id});
    std::vector<api::CheckpointView> checkpoints =
        arguments.bestCount ? std::vector<api::CheckpointView>() : all.checkpoints;
    // Another trial's must not pass for the best.
    if (arguments.bestCount == 1 && experiment.bestTrial && all.bestOf(experiment.bestTrial) == nullptr) {
        printNotice(wording({"checkpoint.winner_has_none", {{"trial", experiment.bestTrial}}}));
    } else if (arguments.bestCount > 0) {
        for (const std::string& uuid : all.ranking.overall | std::views::take(*arguments.bestCount)) {
            checkpoints.push_back(all.named(uuid));
        }
    }
    if (arguments.json) {
        printJson(toJson(checkpoints));
        return 0;
    }
    std::erase_if(checkpoints,
                  [&](const api::CheckpointView& checkpoint) { return checkpoint.isDeleted && !arguments.csv; });
    std::vector<Row> rows{{"UUID", "TRIAL", "STEPS", experiment.metric, "SIZE", "STATE", "AGENT"}};
    for (const api::CheckpointView& checkpoint : checkpoints) {
        rows.push_back({checkpoint.uuid, std::to_string(numberOf(checkpoint.trial)), std::to_string(checkpoint.steps),
                        numberText(checkpoint.score), sizeText(checkpoint.size()), checkpointStateText(checkpoint),
                        listText(checkpoint.holders())});
    }
    arguments.csv ? printCsv(rows) : printTable(rows);
    return 0;
}

int checkpointDownload(const Arguments& arguments) {
    Client client = arguments.connect();
    const fs::path folder = arguments.folder.empty() ? "checkpoints" / fs::path(arguments.uuid) : arguments.folder;
    const api::CheckpointView checkpoint = downloadCheckpoint(client, arguments.uuid, folder, arguments.overwrite);
    if (arguments.json) {
        Json shown = toJson(checkpoint);
        shown["path"] = fs::absolute(folder).string();
        printJson(shown);
    } else {
        std::cout << "Downloaded " << sizeText(checkpoint.size()) << " to " << folder.string() << '\n';
    }
    return 0;
}

int checkpointShow(const Arguments& arguments) {
    return showCheckpoint(arguments, arguments.connect().call(api::GetCheckpoint{arguments.uuid, true}));
}

int checkpointPin(bool isPinned, const Arguments& arguments) {
    return showCheckpoint(arguments, arguments.connect().call(api::ChangeCheckpoint{arguments.uuid, isPinned}));
}

int checkpointSet(const Arguments& arguments) {
    Json patch = Json::object();
    for (const std::string& assignment : arguments.assignments) {
        const auto equals = assignment.find('=');
        if (equals == 0 || equals == std::string::npos) {
            refuse("setting.not_an_assignment", {{"text", assignment}});
        }
        const std::string text = assignment.substr(equals + 1);
        const Json value = Json::parse(text.empty() ? "null" : text, nullptr, false);
        patch[assignment.substr(0, equals)] = value.is_discarded() ? Json(text) : value;
    }
    return showCheckpoint(arguments,
                          arguments.connect().call(api::ChangeCheckpoint{.uuid = arguments.uuid, .metadata = patch}));
}

int checkpointDelete(const Arguments& arguments) {
    const api::CheckpointView checkpoint =
        arguments.connect().call(api::DeleteCheckpoint{arguments.uuid, arguments.force});
    return report(arguments, toJson(checkpoint), "Deleted checkpoint " + checkpoint.uuid + ".");
}

} // namespace thresher::cli
