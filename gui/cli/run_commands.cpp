#include "common/config/check.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "common/os/system.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/test_view.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"
#include "gui/client/download.h"
#include "gui/client/submission.h"
#include "gui/client/test_run.h"

#include <iostream>

namespace thresher::cli {
namespace {

struct SubmitArguments : Arguments {
    /// False for `experiment create`, which has the last two options besides.
    bool waits = true;
    fs::path file;
    std::vector<std::string> overrides;
    fs::path folder;
    std::optional<int> cpuSlots;
    bool local = false;
    bool test = false;
    bool paused = false;
    bool follow = false;

    void declare(CLI::App& command) {
        addConfigFile(command, file, overrides);
        command.add_option("DIR", folder, "The code's folder; by default the config's")->type_name("");
        addCpuSlots(command, cpuSlots);
        command.add_flag("--local", local, "Run on this machine even if servers have been added");
        command.add_flag("-t,--test,--test-mode", test,
                         "Only try one trial: to its first validation and checkpoint, then resumed");
        if (!waits) {
            command.add_flag("--paused", paused, "Start nothing until it is resumed");
            command.add_flag("-f,--follow-first-trial", follow, "Then print its first trial's log until that ends");
        }
    }
};

std::pair<Client, api::Submit> prepare(const SubmitArguments& arguments) {
    const Workspace workspace(arguments.workspace);
    api::Submit request = prepareSubmission(arguments.file, arguments.folder, arguments.overrides, workspace);
    request.isLocal = arguments.local || arguments.cpuSlots.has_value();
    request.cpuSlots = arguments.cpuSlots.value_or(0);
    request.isPaused = arguments.paused;
    Client client(workspace);
    if (arguments.cpuSlots) {
        client.call(api::SetCpuSlots{*arguments.cpuSlots});
    }
    // The master can tell that a trial will never fit only from agents that have told it their slots.
    if (checkConfig(std::string(request.configText.view()), request.overrides).config["resources"]["slots_per_trial"] >
        1) {
        settledAgents(client,
                      [&](const auto& agent) { return !request.isLocal || agent.server.name == localAgentName; });
    }
    return {std::move(client), std::move(request)};
}

api::ExperimentView submit(const SubmitArguments& arguments) {
    auto [client, request] = prepare(arguments);
    request.mustFit = arguments.waits;
    return client.call(std::move(request));
}

/// The file is read anew, since the user may have gone on editing it during the test.
void completeFile(const fs::path& named, const DraftAnswers& answers) {
    if (!answers.objective && !answers.pattern && !answers.resumeFlaw) {
        return;
    }
    const fs::path file = fs::canonical(named);
    // Renaming would also replace a file that is write-protected.
    const File writable(file, OpenMode::Update);
    if (!fs::is_regular_file(file)) {
        fail("draft.not_a_file");
    }
    const fs::path aside = file.string() + ".test-" + std::to_string(processId());
    writeFile(aside, "");
    fs::permissions(aside, fs::status(file).permissions());
    writeFile(aside, completedDraft(readConfigFile(file), answers));
    syncPath(aside);
    fs::rename(aside, file);
}

int testProject(const SubmitArguments& arguments) {
    auto [client, request] = prepare(arguments);
    bool isInterrupted = false;
    TestReport test = runTest(client, std::move(request), [&, last = Message()](const Message& step) mutable {
        if (step.code != last.code || (step.code == "test.starting" && step != last)) {
            printNotice(wording(last = step));
        }
        isInterrupted = isInterrupted || stopSignal().take();
        return !isInterrupted;
    });
    if (const Message error = errorOf([&] { completeFile(arguments.file, test.answers); })) {
        test.findings.push_back({"config",
                                 Finding::Grade::Bad,
                                 {"draft.not_written", {{"path", arguments.file.string()}, {"cause", error}}}});
    }
    if (arguments.json) {
        printJson(toJson(test));
    } else {
        printTest(test);
    }
    return test.hasPassed() ? 0 : 1;
}

void printWayToResults(Client& client, ExperimentId id, TrialId winner) {
    const api::Checkpoints all = client.call(api::ListCheckpoints{id, winner, true});
    if (const api::CheckpointView* best = all.bestOf(winner)) {
        std::cout << "\nTo get the best checkpoint, which is trial " << numberOf(winner)
                  << "'s: thresher checkpoint download " << best->uuid << " -o best\n";
    }
    if (!std::ranges::all_of(client.call(api::ListOutputs{winner}).files, &api::OutputFile::isInCheckpoint)) {
        std::cout << "\nTo get the files that it has written: thresher trial outputs " << numberOf(winner)
                  << " -o outputs\n";
    }
}

int waitAndReport(const Arguments& arguments, ExperimentId id) {
    constexpr std::size_t mostTrialsShown = 30;
    api::ExperimentView experiment = waitForEnd(arguments.open(), id);
    if (experiment.reason && arguments.json) {
        printNotice(wording(experiment.reason));
    }
    if (arguments.json) {
        printJson(toJson(experiment));
    } else {
        Client client = arguments.connect();
        printTrials(experiment, client.call(api::ListTrials{id}).trials, mostTrialsShown);
        std::cout << '\n';
        experiment.warnings.clear(); // Each warning was shown as it came.
        printExperiment(experiment);
        if (experiment.bestTrial && !experiment.asksForDirection) {
            printWayToResults(client, id, *experiment.bestTrial);
        }
    }
    return experiment.state == ExperimentState::Completed ? 0 : 1;
}

int announceAndWait(const Arguments& arguments, const api::ExperimentView& experiment) {
    printNotice("Started experiment " + std::to_string(numberOf(experiment.id)) + ", " + experiment.name +
                ". It goes on if you press Ctrl+C.");
    return waitAndReport(arguments, experiment.id);
}

int run(const SubmitArguments& arguments) {
    return arguments.test ? testProject(arguments) : announceAndWait(arguments, submit(arguments));
}

struct DemoArguments : Arguments {
    std::vector<std::string> overrides;
    std::optional<int> cpuSlots;
    bool remote = false;

    void declare(CLI::App& command) {
        addOverrides(command, overrides);
        addCpuSlots(command, cpuSlots);
        command.add_flag("--remote", remote, "Run it on the servers, after `thresher agent install`")
            ->excludes("--cpu-slots");
    }
};

int demo(const DemoArguments& arguments) {
    SubmitArguments demo{arguments.common()};
    demo.file = demoConfig();
    demo.overrides = arguments.overrides;
    demo.cpuSlots = arguments.cpuSlots;
    demo.local = !arguments.remote;
    return run(demo);
}

int experimentCreate(const SubmitArguments& arguments) {
    if (arguments.test) {
        return testProject(arguments);
    }
    const api::ExperimentView experiment = submit(arguments);
    if (!arguments.follow || arguments.json) {
        return showExperiment(arguments, experiment);
    }
    printNotice("Started experiment " + displayText(experiment.id) +
                ". This is its first trial's log; it goes on if you press Ctrl+C.");
    return followFirstTrial(arguments, experiment.id);
}

struct WaitArguments : Arguments {
    std::int64_t id = 0;

    void declare(CLI::App& command) {
        addId(command, id);
        // Scripts that were written for `det` give it.
        command.add_option("--polling-interval")->group("");
    }
};

int experimentWait(const WaitArguments& arguments) {
    return waitAndReport(arguments, ExperimentId{arguments.id});
}

struct ReproduceArguments : Arguments {
    std::int64_t id = 0;
    bool local = false;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_flag("--local", local, "Run on this machine even if servers have been added");
    }
};

int trialReproduce(const ReproduceArguments& arguments) {
    return announceAndWait(arguments, arguments.connect().call(api::Reproduce{TrialId{arguments.id}, arguments.local}));
}

struct RecheckArguments : Arguments {
    std::int64_t id = 0;
    api::Recheck recheck;

    void declare(CLI::App& command) {
        addId(command, id);
        command.add_option("--top", recheck.top, "So many settings; 5 by default")->type_name("N");
        command.add_option("--seeds", recheck.seeds, "So many seeds each; 5 by default")->type_name("N");
    }
};

int experimentRecheck(const RecheckArguments& arguments) {
    api::Recheck request = arguments.recheck;
    request.experiment = ExperimentId{arguments.id};
    return announceAndWait(arguments, arguments.connect().call(request));
}

} // namespace

void addRunAndDemo(CommandGroup& program) {
    program.add("run", "Submit an experiment, wait for it, and print the result", run);
    program.add("demo", "Run an ASHA search over small networks on Fashion-MNIST", demo);
}

void addExperimentCreate(CommandGroup& experiment) {
    experiment.add("create", "Submit an experiment, and return at once", experimentCreate, {.waits = false});
}

void addExperimentWait(CommandGroup& experiment) {
    experiment.add("wait", "Wait for its end; exit 1 unless it completes", experimentWait);
}

void addExperimentRecheck(CommandGroup& experiment) {
    experiment.add("recheck", "Train its best settings in full with fresh seeds, and wait", experimentRecheck);
}

void addTrialReproduce(CommandGroup& trial) {
    trial.add("reproduce", "Train it again in full, with its code, hyperparameters and seed", trialReproduce);
}

} // namespace thresher::cli
