#include "common/messages/wording.h"
#include "common/os/crypto.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
#include "gui/cli/job_options.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/waiting.h"
#include "gui/client/importing.h"
#include "gui/client/script_draft.h"

/// For runs that Thresher has not started.
namespace thresher::cli {
namespace {

struct TrackArguments : Arguments {
    JobOptions job;
    std::vector<std::string> overrides;
    bool attaches = false;

    void declare(CLI::App& command) {
        job.declare(command);
        addOverrides(command, overrides);
        // For `thresher.track()`, whose own process is the command.
        command.add_flag("--attach", attaches)->group("");
        command.usage("thresher track [OPTIONS] -- COMMAND…");
    }
};

/// Gives up after a while, since the command's user must not wait for an agent that has gone.
api::ExperimentView awaitRecord(const Workspace& workspace, ExperimentId id) {
    constexpr Millis patience = 30'000;
    Client client(workspace, Client::IfAbsent::Fail);
    if (client.call(api::ListTrials{id}).trials.at(0).state == TrialState::Queued) {
        client.call(api::ChangeExperiment{id, api::Action::Cancel});
    }
    api::ExperimentView experiment;
    waitUntil(
        [&] {
            return hasEnded((experiment = client.call(api::GetExperiment{id})).state) ||
                   experiment.state == ExperimentState::Paused;
        },
        patience);
    return experiment;
}

int track(const TrackArguments& arguments) {
    const Workspace workspace(arguments.workspace);
    const JobOrder order = arguments.job.orderFor(arguments, arguments.overrides);
    if (findProgram("python3", currentEnvironment()).empty()) {
        fail("job.no_python");
    }
    const fs::path socket = socketFolder(workspace.root()) / ("track-" + toHex(randomBytes(8)));
    const api::Submit request = prepareTracking(order, socket, workspace);
    ExperimentId id{};
    {
        Client client(workspace);
        id = client.call(request).id;
        const TrialId trial = client.call(api::ListTrials{id}).trials.at(0).id;
        if (arguments.attaches) {
            printJson({{"id", id}, {"trial", trial}, {"socket", socket.string()}});
            return 0;
        }
        printNotice("Recording it as experiment " + displayText(id) + ", trial " + displayText(trial) + ".");
    }
    std::vector<std::string> command = pythonModule("thresher.tracking");
    command.insert(command.end(), {socket, "--"});
    std::ranges::copy(order.arguments(), std::back_inserter(command));
    const int status = runInTerminal(command, {.passesSignals = true, .sendsOutputAside = arguments.json});
    const Message trouble = errorOf([&] {
        const api::ExperimentView experiment = awaitRecord(workspace, id);
        if (arguments.json) {
            showExperiment(arguments, experiment);
        } else if (experiment.hasPausedItself) {
            printNotice(wording(experiment.reason));
        }
    });
    if (trouble) {
        printNotice(wording(trouble));
    }
    return status;
}

struct ImportRunsArguments : Arguments {
    fs::path path;
    std::string name;
    std::string metric;

    void declare(CLI::App& command) {
        addPath(command, "PATH", path, "A folder with event files or offline runs, at any depth");
        command.add_option("--name", name, "What to call the experiment; by default, as the folder")->type_name("NAME");
        command.add_option("--metric", metric, "Rank the runs by this metric")->type_name("NAME");
    }
};

int importRuns(const ImportRunsArguments& arguments) {
    const Workspace workspace(arguments.workspace);
    const api::Submit request = prepareImport(arguments.path, arguments.name, arguments.metric, workspace);
    return announceAndWait(arguments, Client(workspace).call(request));
}

} // namespace

void addTrackAndImport(CommandGroup& program) {
    program.add("track", "Run a command here and now, and record it like a trial", track);
    program.add("import", "Take in TensorBoard's folders and W&B's offline runs, as finished trials", importRuns);
}

} // namespace thresher::cli
