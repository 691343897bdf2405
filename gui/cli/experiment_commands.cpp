#include "common/config/yaml.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/test_view.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"
#include "gui/client/download.h"
#include "gui/client/submission.h"
#include "gui/client/test_run.h"

#include <iostream>

#include <fcntl.h>
#include <unistd.h>

namespace thresher::cli {
namespace {

std::pair<Client, api::Submit> prepare(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    api::Submit request = prepareSubmission(arguments.file, arguments.folder, arguments.overrides, workspace);
    request.isLocal = arguments.local || arguments.cpuSlots.has_value();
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

api::ExperimentView submit(const Arguments& arguments, bool mustFit) {
    auto [client, request] = prepare(arguments);
    request.mustFit = mustFit;
    return client.call(std::move(request));
}

/// The file is read anew, since the user may have gone on editing it during the test.
void completeFile(const fs::path& named, const DraftAnswers& answers) {
    if (!answers.objective && !answers.pattern && !answers.resumeFlaw) {
        return;
    }
    const fs::path file = fs::canonical(named);
    // Renaming would also replace a file that is write-protected.
    const File writable(file, O_RDWR | O_NONBLOCK);
    if (!fs::is_regular_file(file)) {
        fail("draft.not_a_file");
    }
    const fs::path aside = file.string() + ".test-" + std::to_string(::getpid());
    writeFile(aside, "");
    fs::permissions(aside, fs::status(file).permissions());
    writeFile(aside, completedDraft(readConfigFile(file), answers));
    syncPath(aside);
    fs::rename(aside, file);
}

int testProject(const Arguments& arguments) {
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
    arguments.json ? printJson(toJson(test)) : printTest(test);
    return test.hasPassed() ? 0 : 1;
}

int show(const Arguments& arguments, const api::ExperimentView& experiment) {
    if (arguments.json) {
        printJson(toJson(experiment));
    } else {
        printExperiment(experiment);
    }
    return 0;
}

void printWayToResults(Client& client, ExperimentId id, TrialId winner) {
    const api::Checkpoints all = client.call(api::ListCheckpoints{id, winner});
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
    api::ExperimentView experiment = waitForEnd(Workspace(arguments.workspace), id);
    if (experiment.reason && arguments.json) {
        printNotice(wording(experiment.reason));
    }
    if (arguments.json) {
        printJson(toJson(experiment));
    } else {
        Client client = arguments.connect();
        printTrials(experiment, client.call(api::ListTrials{id}).trials, mostTrialsShown);
        std::cout << '\n';
        experiment.warnings.clear(); // They were shown as they came.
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

/// Without a terminal, nobody can be asked.
bool confirmPause(const Arguments& arguments) {
    const auto experiment = arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}});
    if (!experiment.cannotResume || experiment.count(TrialState::Running) == 0) {
        return true;
    }
    printNotice(wording({"experiment.cannot_resume"}));
    std::string answer = "y";
    if (::isatty(STDIN_FILENO) != 0) {
        printNotice("Pause it? [y/N] ", false);
        std::getline(std::cin, answer);
    }
    return lowerCase(answer).starts_with('y');
}

} // namespace

int run(const Arguments& arguments) {
    return arguments.test ? testProject(arguments) : announceAndWait(arguments, submit(arguments, true));
}

int trialReproduce(const Arguments& arguments) {
    return announceAndWait(arguments, arguments.connect().call(api::Reproduce{TrialId{arguments.id}, arguments.local}));
}

int demo(const Arguments& arguments) {
    Arguments demo = arguments;
    demo.file = demoConfig();
    demo.local = !arguments.remote;
    return run(demo);
}

int experimentCreate(const Arguments& arguments) {
    if (arguments.test) {
        return testProject(arguments);
    }
    const api::ExperimentView experiment = submit(arguments, false);
    if (!arguments.follow || arguments.json) {
        return show(arguments, experiment);
    }
    printNotice("Started experiment " + displayText(experiment.id) +
                ". This is its first trial's log; it goes on if you press Ctrl+C.");
    Arguments logs = arguments;
    logs.id = numberOf(experiment.id);
    return experimentLogs(logs);
}

int experimentLogs(const Arguments& arguments) {
    Arguments first = arguments;
    first.id = numberOf(
        arguments.connect().call(api::ListTrials{.experiment = ExperimentId{arguments.id}, .most = 1}).trials.at(0).id);
    return trialLogs(first);
}

int experimentLabel(bool adds, const Arguments& arguments) {
    Arguments changed = arguments;
    auto& labels = changed.annotation.labels.emplace(
        arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}}).labels);
    std::erase(labels, arguments.label);
    if (adds) {
        labels.push_back(arguments.label);
    }
    return experimentAnnotate(changed);
}

int experimentAnnotate(const Arguments& arguments) {
    api::Annotate request = arguments.annotation;
    request.experiment = ExperimentId{arguments.id};
    if (request.labels) {
        std::erase(*request.labels, "");
    }
    return show(arguments, arguments.connect().call(request));
}

int experimentSet(const Arguments& arguments) {
    return show(arguments,
                arguments.connect().call(api::Reconfigure{ExperimentId{arguments.id}, arguments.assignments}));
}

int experimentContinue(const Arguments& arguments) {
    Client client = arguments.connect();
    api::Continue request{ExperimentId{arguments.id}, arguments.assignments, arguments.retriesFailed};
    if (arguments.takesNewCode || !arguments.folder.empty()) {
        const api::Config now = client.call(api::GetConfig{request.experiment});
        request.code = packCodeFor(now.config, arguments.folder.empty() ? fs::path(now.codeFolder) : arguments.folder,
                                   Workspace(arguments.workspace));
    }
    return show(arguments, client.call(std::move(request)));
}

int experimentRecheck(const Arguments& arguments) {
    api::Recheck request = arguments.recheck;
    request.experiment = ExperimentId{arguments.id};
    return announceAndWait(arguments, arguments.connect().call(request));
}

int experimentList(const Arguments& arguments) {
    auto experiments = arguments.connect().call(api::ListExperiments{arguments.trash}).experiments;
    std::erase_if(experiments,
                  [&](const api::ExperimentView& one) { return one.isArchived && !arguments.all && !arguments.trash; });
    if (arguments.json) {
        printJson(toJson(experiments));
        return 0;
    }
    std::vector<Row> rows{
        {"ID", "NAME", "STATE", "PROGRESS", "TRIALS", "BEST", arguments.trash ? "KEPT UNTIL" : "CREATED"}};
    for (const api::ExperimentView& experiment : experiments) {
        rows.push_back({std::to_string(numberOf(experiment.id)), experiment.name,
                        nameOf(experiment.state) + (experiment.isArchived ? ", archived" : ""),
                        percentText(experiment.progress), trialCountsText(experiment),
                        experiment.bestMetric ? experiment.metric + " " + numberText(experiment.bestMetric) +
                                                    (experiment.smallerIsBetter ? " (lowest)" : " (highest)")
                                              : "",
                        localTime(experiment.expires.value_or(experiment.created))});
    }
    arguments.csv ? printCsv(rows) : printTable(rows);
    return 0;
}

int experimentShow(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}}));
}

int experimentWait(const Arguments& arguments) {
    return waitAndReport(arguments, ExperimentId{arguments.id});
}

int experimentConfig(const Arguments& arguments) {
    const api::Config config = arguments.connect().call(api::GetConfig{ExperimentId{arguments.id}, arguments.revision});
    if (arguments.json) {
        printJson(arguments.original ? Json(config.text.view()) : config.config);
    } else {
        std::cout << (arguments.original ? std::string(config.text.view()) : writeYaml(config.config));
    }
    return 0;
}

int experimentChange(api::Action action, const Arguments& arguments) {
    if (action == api::Action::Pause && !arguments.yes && !confirmPause(arguments)) {
        return 1;
    }
    const api::ChangeExperiment request{ExperimentId{arguments.id}, arguments.now ? api::Action::Purge : action};
    const auto experiment = arguments.connect().call(request);
    if (action != api::Action::Delete) {
        return show(arguments, experiment);
    }
    const std::string id = std::to_string(arguments.id);
    if (arguments.now) {
        return report(arguments, {{"id", experiment.id}, {"deleted", true}, {"kept_until", nullptr}},
                      "Deleted experiment " + id + " for good, with its checkpoints and outputs.");
    }
    const Millis until = experiment.expires.value_or(0);
    return report(arguments, {{"id", experiment.id}, {"deleted", true}, {"kept_until", api::isoTime(until)}},
                  "Experiment " + id + " is in the trash until " + localTime(until) +
                      ". To undo: thresher experiment restore " + id);
}

} // namespace thresher::cli
