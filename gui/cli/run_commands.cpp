#include "common/config/check.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "common/os/system.h"
#include "gui/cli/commands.h"
#include "gui/cli/job_options.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/prompts.h"
#include "gui/cli/test_view.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"
#include "gui/client/download.h"
#include "gui/client/submission.h"
#include "gui/client/test_run.h"
#include "gui/client/trial_list.h"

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
    /// Only for `run`.
    bool detaches = false;
    std::optional<std::int64_t> after;
    JobOptions job;
    std::optional<int> slots;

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
        } else {
            command.usage("thresher run [OPTIONS] FILE [DIR]\nthresher run [OPTIONS] -- COMMAND…");
            CLI::Option* config = command.get_option("FILE")->required(false);
            std::ranges::for_each(job.declare(command), [&](CLI::Option* option) { option->excludes(config); });
            command.add_option("--slots", slots, "A job's slots; 1 by default")
                ->type_name("N")
                ->check(CLI::Range(0, 4096))
                ->excludes(config);
            command.add_flag("-d,--detach", detaches, "Return at once")->excludes("--test");
        }
        command.add_option("--after", after, "Start only once that experiment has completed")->type_name("ID");
    }
};

api::Submit requestFor(const SubmitArguments& arguments, const Workspace& workspace) {
    const bool namesScript = arguments.file.extension() == ".py" || arguments.file.extension() == ".sh";
    if (arguments.command.has_value() != arguments.file.empty() || namesScript) {
        refuse("job.config_or_command");
    }
    std::vector<std::string> overrides = arguments.overrides;
    if (arguments.command) {
        JobOrder order = arguments.job.orderFor(arguments, overrides);
        order.slots = arguments.slots.value_or(order.slots);
        order.after = arguments.after ? std::optional(ExperimentId{*arguments.after}) : std::nullopt;
        return prepareJob(order, workspace);
    }
    if (arguments.after) {
        overrides.push_back("after=" + std::to_string(*arguments.after));
    }
    return prepareSubmission(arguments.file, arguments.folder, overrides, workspace);
}

std::pair<Client, api::Submit> prepare(const SubmitArguments& arguments) {
    const Workspace workspace(arguments.workspace);
    api::Submit request = requestFor(arguments, workspace);
    request.isLocal = arguments.local || arguments.cpuSlots.has_value();
    request.cpuSlots = arguments.cpuSlots.value_or(0);
    request.isPaused = arguments.paused;
    Client client(workspace);
    if (arguments.cpuSlots) {
        client.call(api::SetCpuSlots{*arguments.cpuSlots});
    }
    // The master can tell that a trial will never fit only from agents that have told it their slots.
    const Json config = checkConfig(std::string(request.configText.view()), request.overrides).config;
    if (valueAt(config, "resources.slots_per_trial") > 1 || !valueAt(config, "environment.requirements").is_null()) {
        settledAgents(client,
                      [&](const auto& agent) { return !request.isLocal || agent.server.name == localAgentName; });
    }
    if (!arguments.test) {
        ServerCare(client, terminalAttendant()).supplyUvFor(request);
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
        const std::vector<api::TrialView> trials = listTrials(client, id);
        if (!experiment.isJob) {
            printTrials(experiment, trials, mostTrialsShown);
        }
        std::cout << '\n';
        experiment.warnings.clear(); // Each warning was shown as it came.
        printExperiment(experiment);
        if (experiment.isJob) {
            printWayToResults(client, id, trials.at(0).id);
        } else if (experiment.bestTrial && !experiment.asksForDirection) {
            printWayToResults(client, id, *experiment.bestTrial);
        }
    }
    return experiment.state == ExperimentState::Completed ? 0 : 1;
}

int run(const SubmitArguments& arguments) {
    if (arguments.detaches) {
        return showExperiment(arguments, submit(arguments));
    }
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

int announceAndWait(const Arguments& arguments, const api::ExperimentView& experiment) {
    printNotice("Started experiment " + std::to_string(numberOf(experiment.id)) + ", " + experiment.name +
                ". It goes on if you press Ctrl+C.");
    if (experiment.isJob && !arguments.json) {
        // If the master is lost meanwhile, the wait below finds the next one.
        try {
            followFirstTrial(arguments, experiment.id);
        } catch (const MasterLost& lost) {
            printNotice(wording(lost.message()));
        }
    }
    return waitAndReport(arguments, experiment.id);
}

void addRunAndDemo(CommandGroup& program) {
    program.add("run", "Run a config, or one command as a job; wait, and print the result", run);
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
