#include "common/config/yaml.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"
#include "gui/master/client/download.h"
#include "gui/master/client/submission.h"

#include <iostream>

namespace thresher::cli {
namespace {

api::ExperimentView submit(const Arguments& arguments, bool mustFit) {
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
    request.mustFit = mustFit;
    return client.call(std::move(request));
}

int show(const Arguments& arguments, const api::ExperimentView& experiment) {
    if (arguments.json) {
        printJson(toJson(experiment));
    } else {
        printExperiment(experiment);
    }
    return 0;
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
        const auto checkpoints = client.call(api::ListCheckpoints{id}).checkpoints;
        if (const Checkpoint* best = bestCheckpoint(checkpoints, experiment.smallerIsBetter)) {
            std::cout << "\nTo get the best checkpoint: thresher checkpoint download " << best->uuid << " -o best\n";
        }
    }
    return experiment.state == ExperimentState::Completed ? 0 : 1;
}

} // namespace

int run(const Arguments& arguments) {
    const api::ExperimentView experiment = submit(arguments, true);
    printNotice("Started experiment " + std::to_string(numberOf(experiment.id)) + ", " + experiment.name +
                ". It goes on if you press Ctrl+C.");
    return waitAndReport(arguments, experiment.id);
}

int demo(const Arguments& arguments) {
    Arguments demo = arguments;
    demo.file = demoConfig();
    demo.local = !arguments.remote;
    return run(demo);
}

int experimentCreate(const Arguments& arguments) {
    return show(arguments, submit(arguments, false));
}

int experimentSet(const Arguments& arguments) {
    return show(arguments,
                arguments.connect().call(api::Reconfigure{ExperimentId{arguments.id}, arguments.assignments}));
}

int experimentList(const Arguments& arguments) {
    auto experiments = arguments.connect().call(api::ListExperiments{}).experiments;
    std::erase_if(experiments, [&](const api::ExperimentView& one) { return one.isArchived && !arguments.all; });
    if (arguments.json) {
        printJson(toJson(experiments));
        return 0;
    }
    std::vector<Row> rows{{"ID", "NAME", "STATE", "PROGRESS", "TRIALS", "BEST", "CREATED"}};
    for (const api::ExperimentView& experiment : experiments) {
        rows.push_back({std::to_string(numberOf(experiment.id)), experiment.name,
                        nameOf(experiment.state) + (experiment.isArchived ? ", archived" : ""),
                        percentText(experiment.progress), trialCountsText(experiment),
                        experiment.bestMetric ? experiment.metric + " " + numberText(experiment.bestMetric) : "",
                        localTime(experiment.created)});
    }
    printTable(rows);
    return 0;
}

int experimentShow(const Arguments& arguments) {
    return show(arguments, arguments.connect().call(api::GetExperiment{ExperimentId{arguments.id}}));
}

int experimentWait(const Arguments& arguments) {
    return waitAndReport(arguments, ExperimentId{arguments.id});
}

int experimentConfig(const Arguments& arguments) {
    const api::Config config = arguments.connect().call(api::GetConfig{ExperimentId{arguments.id}});
    if (arguments.json) {
        printJson(arguments.original ? Json(config.text.view()) : config.config);
    } else {
        std::cout << (arguments.original ? std::string(config.text.view()) : writeYaml(config.config));
    }
    return 0;
}

int experimentChange(api::Action action, const Arguments& arguments) {
    const auto experiment = arguments.connect().call(api::ChangeExperiment{ExperimentId{arguments.id}, action});
    if (action != api::Action::Delete) {
        return show(arguments, experiment);
    }
    if (arguments.json) {
        printJson({{"id", experiment.id}, {"deleted", true}});
    } else {
        std::cout << "Deleted experiment " << arguments.id << ", with its checkpoints.\n";
    }
    return 0;
}

} // namespace thresher::cli
