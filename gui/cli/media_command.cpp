#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/client/download.h"
#include "gui/client/media_files.h"

#include <algorithm>
#include <iostream>

namespace thresher::cli {
namespace {

struct MediaArguments : Arguments {
    std::int64_t id = 0;
    std::vector<std::string> names;
    std::optional<std::int64_t> step;
    fs::path folder;
    bool overwrite = false;
    bool deletes = false;

    void declare(CLI::App& command) {
        addId(command, id);
        auto* named = command.add_option("NAME", names, "Only those of these names")->type_name("");
        auto* atStep = command.add_option("--step", step, "Only those of this step")->type_name("N");
        auto* fetch =
            command.add_option("-o,--output,--output-dir", folder, "Fetch them into this folder")->type_name("DIR");
        command.add_flag("--overwrite", overwrite, "Replace files that are there with other contents")->needs(fetch);
        command.add_flag("--delete", deletes, "Remove all of them for good")->excludes(fetch, named, atStep);
    }
};

std::vector<api::MediaView> chosenMedia(std::vector<api::MediaView> media, const MediaArguments& arguments) {
    std::set<std::string> known;
    std::ranges::for_each(media, [&](const api::MediaView& one) { known.insert(one.item.name); });
    for (const std::string& name : arguments.names) {
        if (!known.contains(name)) {
            refuse("media.unknown",
                   {{"trial", arguments.id}, {"name", name}, {"hint", suggestion(name, {known.begin(), known.end()})}});
        }
    }
    std::erase_if(media, [&](const api::MediaView& one) {
        return arguments.step.value_or(one.item.step) != one.item.step ||
               (!arguments.names.empty() && std::ranges::count(arguments.names, one.item.name) == 0);
    });
    return media;
}

int trialMedia(const MediaArguments& arguments) {
    Client client = arguments.connect();
    const TrialId trial{arguments.id};
    const ExperimentId experiment = client.call(api::GetTrial{trial}).trial.experiment;
    if (arguments.deletes) {
        const auto [count, size] =
            client.call(api::DeleteOutputs{.experiment = experiment, .trial = trial, .isOfMedia = true});
        return report(arguments, {{"deleted", count}, {"size", size}},
                      "Deleted " + std::to_string(count) + " media, " + sizeText(size) + ".");
    }
    const std::vector<api::MediaView> media = chosenMedia(client.call(api::ListMedia{trial}).media, arguments);
    const std::vector<api::OutputFile> files = filesOfMedia(media);
    if (!arguments.folder.empty()) {
        downloadOutputs(client, files, arguments.folder, arguments.overwrite);
    }
    Json shown = Json::array();
    std::vector<Row> rows{{"NAME", "STEP", "KIND", "SIZE", "CAPTION"}};
    for (std::size_t index = 0; index < media.size(); ++index) {
        const MediaItem& item = media[index].item;
        shown.push_back({{"name", item.name},
                         {"step", item.step},
                         {"kind", item.kind},
                         {"caption", item.caption},
                         {"size", item.size},
                         {"path", files[index].path}});
        rows.push_back({item.name, std::to_string(item.step), nameOf(item.kind), sizeText(item.size), item.caption});
    }
    if (arguments.json) {
        printJson(shown);
    } else if (media.empty()) {
        std::cout << "Trial " << arguments.id << " has no media" << (arguments.step ? " of that step" : "") << ".\n";
    } else if (arguments.folder.empty()) {
        printTable(rows);
    } else {
        printTable({{"Downloaded " + std::to_string(files.size()) + " media to " + arguments.folder.string()}});
    }
    return 0;
}

} // namespace

void addTrialMedia(CommandGroup& trial) {
    trial.add("media", "List, fetch or delete its images, audio, video, histograms, tables and text", trialMedia);
}

} // namespace thresher::cli
