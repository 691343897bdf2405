#include "common/os/crypto.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/client/tensorboard.h"
#include "gui/client/trial_list.h"

#include <algorithm>

namespace thresher::cli {
namespace {

struct TensorboardArguments : Arguments {
    std::vector<std::int64_t> experiments;
    std::vector<std::int64_t> trials;
    fs::path folder;
    std::optional<int> port;

    void declare(CLI::App& command) {
        command.add_option("EXPERIMENT", experiments, "All trials of these")->type_name("");
        command.add_option("-t,--trial", trials, "And these trials")->type_name("ID");
        command.add_option("-o,--output", folder, "Only write the event files, into this folder")->type_name("DIR");
        addPort(command, port);
    }
};

std::vector<api::TrialView> chosenTrials(Client& client, const TensorboardArguments& arguments) {
    std::vector<api::TrialView> trials;
    for (const std::int64_t id : arguments.experiments) {
        std::ranges::copy(listTrials(client, ExperimentId{id}), std::back_inserter(trials));
    }
    for (const std::int64_t id : arguments.trials) {
        trials.push_back(client.call(api::GetTrial{TrialId{id}}).trial);
    }
    return trials;
}

int tensorboard(const TensorboardArguments& arguments) {
    Client client = arguments.connect();
    const std::vector<api::TrialView> trials = chosenTrials(client, arguments);
    if (trials.empty()) {
        refuse("tensorboard.no_trials");
    }
    const bool opens = arguments.folder.empty();
    if (opens && !hasTensorBoard()) {
        fail("tensorboard.missing");
    }
    const fs::path root = opens ? fs::temp_directory_path() / ("thresher-" + randomUuid()) : arguments.folder;
    const RemovedAtEnd tidy(opens ? root : "");
    if (opens) {
        createPrivateFolder(root);
    }
    std::ranges::for_each(trials, [&](const api::TrialView& trial) { printLosses(writeEvents(client, trial, root)); });
    if (!opens) {
        return report(arguments, {{"folder", root.string()}, {"trials", trials.size()}},
                      "Wrote the event files of " + displayText(trials.size()) + " trials into " + root.string() + ".");
    }
    return runInTerminal(tensorBoardCommand(root, arguments.port)) == 0 || stopSignal().take() ? 0 : 1;
}

} // namespace

void addTensorboard(CommandGroup& program) {
    program.add("tensorboard", "Open TensorBoard on trials, or export their event files", tensorboard);
}

} // namespace thresher::cli
