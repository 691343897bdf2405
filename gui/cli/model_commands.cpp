#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"

#include <iostream>

namespace thresher::cli {

int modelList(const Arguments& arguments) {
    const auto models = arguments.connect().call(api::ListModels{}).models;
    if (arguments.json) {
        printJson(toJson(models));
        return 0;
    }
    std::vector<Row> rows{{"NAME", "VERSIONS", "LABELS", "NOTES"}};
    for (const api::ModelView& model : models) {
        rows.push_back({model.name, std::to_string(model.versions.size()), listText(model.labels), model.notes});
    }
    printTable(rows);
    return 0;
}

int modelChange(api::ChangeModel::Kind kind, const Arguments& arguments) {
    api::ChangeModel request = arguments.model;
    request.kind = kind;
    Client client = arguments.connect();
    const api::ModelView model = client.call(request);
    if (kind == api::ChangeModel::Kind::Delete && !request.version) {
        return report(arguments, {{"name", model.name}, {"deleted", true}},
                      "Deleted the model " + model.name +
                          ". Its checkpoints are under their experiments' policies again.");
    }
    if (arguments.json) {
        printJson(toJson(model));
        return 0;
    }
    std::vector<Row> rows{{"Model", model.name}, {"Labels", listText(model.labels)}, {"Notes", model.notes}};
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    rows = {{"VERSION", "NAME", "CHECKPOINT", "CREATED", "LABELS", "NOTES"}};
    for (const api::ModelVersionView& version : model.versions) {
        const bool isLost = static_cast<bool>(errorOf([&] { client.call(api::GetCheckpoint{version.checkpoint}); }));
        rows.push_back({std::to_string(version.number), version.name, version.checkpoint + (isLost ? " (lost)" : ""),
                        localTime(version.created), listText(version.labels), version.notes});
    }
    if (!model.versions.empty()) {
        std::cout << '\n';
        printTable(rows);
    }
    return 0;
}

int modelDownload(const Arguments& arguments) {
    const api::ModelView model = arguments.connect().call(arguments.model);
    if (model.versions.empty()) {
        refuse("model.no_version", {{"name", model.name}, {"version", 1}});
    }
    Arguments download = arguments;
    const std::int64_t number = arguments.model.version.value_or(model.versions.back().number);
    download.uuid = std::ranges::find(model.versions, number, &api::ModelVersionView::number)->checkpoint;
    return checkpointDownload(download);
}

} // namespace thresher::cli
