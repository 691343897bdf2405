#include "gui/api/public_json.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/client/download.h"
#include "gui/client/trial_list.h"

#include <algorithm>
#include <iostream>

namespace thresher::cli {
namespace {

std::int64_t sizeOfOutputs(const std::vector<api::OutputFile>& files) {
    std::int64_t size = 0;
    std::ranges::for_each(files, [&](const api::OutputFile& file) { size += file.stored.size; });
    return size;
}

std::string filesText(std::int64_t count, std::int64_t size) {
    return std::to_string(count) + (count == 1 ? " file, " : " files, ") + sizeText(size);
}

int deleteOutputs(const Arguments& arguments, Client& client, const api::DeleteOutputs& request) {
    const auto [count, size] = client.call(request);
    return report(arguments, {{"deleted", count}, {"size", size}}, "Deleted " + filesText(count, size) + ".");
}

/// What to do with outputs other than list them.
struct OutputOptions {
    fs::path folder;
    bool overwrite = false;
    bool deletes = false;
    bool force = false;

    /// Gives the option that deletes.
    CLI::Option* declare(CLI::App& command) {
        auto* fetch =
            command.add_option("-o,--output,--output-dir", folder, "Fetch them into this folder")->type_name("DIR");
        command.add_flag("--overwrite", overwrite, "Replace files that are there with other contents")->needs(fetch);
        auto* remove = command.add_flag("--delete", deletes, "Remove them for good")->excludes(fetch);
        command.add_flag("--force", force, "Even those that a trial would resume with")->needs(remove);
        return remove;
    }
};

struct TrialOutputsArguments : Arguments {
    std::int64_t id = 0;
    std::vector<std::string> paths;
    OutputOptions options;
    std::optional<int> attempt;

    void declare(CLI::App& command) {
        addId(command, id);
        auto* named = command.add_option("PATH", paths, "Only these files or folders")->type_name("");
        named->excludes(options.declare(command));
        command.add_option("--run", attempt, "Only those of its Nth run")->type_name("N");
    }
};

/// Each of `paths` is a file or a folder.
std::vector<api::OutputFile> namedOutputs(std::vector<api::OutputFile> files, const TrialOutputsArguments& arguments) {
    const auto covers = [](const std::string& given, const api::OutputFile& file) {
        return (file.path + "/").starts_with((fs::path(given) / "").lexically_normal().string());
    };
    for (const std::string& given : arguments.paths) {
        if (std::ranges::none_of(files, std::bind_front(covers, given))) {
            std::vector<std::string> known;
            std::ranges::transform(files, std::back_inserter(known), &api::OutputFile::path);
            refuse("outputs.unknown", {{"trial", arguments.id}, {"path", given}, {"hint", suggestion(given, known)}});
        }
    }
    std::erase_if(files, [&](const api::OutputFile& file) {
        return !arguments.paths.empty() &&
               std::ranges::none_of(arguments.paths, [&](const auto& given) { return covers(given, file); });
    });
    return files;
}

int trialOutputs(const TrialOutputsArguments& arguments) {
    Client client = arguments.connect();
    const api::TrialView trial = client.call(api::GetTrial{TrialId{arguments.id}}).trial;
    if (arguments.options.deletes) {
        return deleteOutputs(arguments, client,
                             {trial.experiment, trial.id, arguments.attempt, arguments.options.force});
    }
    const auto files = namedOutputs(client.call(api::ListOutputs{trial.id, arguments.attempt}).files, arguments);
    if (!arguments.options.folder.empty()) {
        downloadOutputs(client, files, arguments.options.folder, arguments.options.overwrite);
    }
    if (trial.state == TrialState::Running) {
        printNotice("The trial is running. What this run writes is listed once it has ended.");
    }

    std::vector<Row> rows{{"PATH", "SIZE", "RUN"}};
    for (const api::OutputFile& file : files) {
        rows.push_back({file.path, sizeText(file.stored.size), std::to_string(file.run.attempt)});
    }
    if (arguments.json) {
        printJson(toJson(files));
    } else if (files.empty()) {
        std::cout << "Trial " << arguments.id << " has no outputs.\n";
    } else if (arguments.options.folder.empty()) {
        printTable(rows);
    } else {
        printTable({{"Downloaded " + filesText(std::ssize(files), sizeOfOutputs(files)) + ", to " +
                     arguments.options.folder.string()}});
    }
    return 0;
}

struct ExperimentOutputsArguments : Arguments {
    std::int64_t id = 0;
    OutputOptions options;

    void declare(CLI::App& command) {
        addId(command, id);
        options.declare(command);
    }
};

int experimentOutputs(const ExperimentOutputsArguments& arguments) {
    Client client = arguments.connect();
    const ExperimentId id{arguments.id};
    if (arguments.options.deletes) {
        return deleteOutputs(arguments, client, {.experiment = id, .isForced = arguments.options.force});
    }
    Json shown = Json::array();
    std::vector<Row> rows{{"TRIAL", "FILES", "SIZE", "LARGEST"}};
    for (const api::TrialView& trial : listTrials(client, id)) {
        const auto files = client.call(api::ListOutputs{trial.id}).files;
        if (files.empty()) {
            continue;
        }
        if (!arguments.options.folder.empty()) {
            downloadOutputs(client, files, arguments.options.folder / ("trial-" + displayText(trial.id)),
                            arguments.options.overwrite);
        }
        const auto& largest = *std::ranges::max_element(files, {}, [](const auto& file) { return file.stored.size; });
        shown.push_back(
            {{"trial", trial.id}, {"files", files.size()}, {"size", sizeOfOutputs(files)}, {"largest", largest.path}});
        rows.push_back({displayText(trial.id), std::to_string(files.size()), sizeText(sizeOfOutputs(files)),
                        largest.path + " (" + sizeText(largest.stored.size) + ")"});
    }
    if (arguments.json) {
        printJson(shown);
    } else {
        printTable(rows);
    }
    return 0;
}

} // namespace

void addTrialOutputs(CommandGroup& trial) {
    trial.add("outputs", "List, fetch or delete the files that it has written", trialOutputs);
}

void addExperimentOutputs(CommandGroup& experiment) {
    experiment.add("outputs", "Sum up, fetch or delete the outputs of its trials", experimentOutputs);
}

} // namespace thresher::cli
