#include "gui/cli/views.h"

#include "common/config/experiment_config.h"
#include "common/messages/wording.h"
#include "common/os/process.h"
#include "gui/cli/output.h"
#include "gui/cli/question_view.h"

#include <algorithm>
#include <cmath>
#include <iostream>
#include <span>

namespace thresher::cli {
namespace {

std::string rankingText(const api::ExperimentView& experiment) {
    constexpr std::array scorings{"", "; each trial's last value", "; each trial's recent mean"};
    return std::string(experiment.smallerIsBetter ? "smaller" : "larger") + " is better" +
           scorings.at(static_cast<std::size_t>(experiment.scoring));
}

} // namespace

void printFindings(const std::vector<Finding>& findings) {
    std::vector<Row> rows(findings.size());
    std::ranges::transform(findings, rows.begin(), [](const Finding& finding) {
        return Row{finding.subject, nameOf(finding.grade), wording(finding.text)};
    });
    printTable(rows);
}

int reportFindings(const std::vector<Finding>& findings, bool asJson) {
    const bool isSound = std::ranges::count(findings, Finding::Grade::Bad, &Finding::grade) == 0;
    if (asJson) {
        printJson({{"ok", isSound}, {"checks", api::toJson(findings)}});
    } else {
        printFindings(findings);
    }
    return isSound ? 0 : 1;
}

std::string trialCountsText(const api::ExperimentView& experiment) {
    std::string text;
    for (std::size_t state = 0; state < experiment.trialCounts.size(); ++state) {
        if (const auto count = experiment.trialCounts.at(state); count > 0) {
            text += (text.empty() ? "" : ", ") + std::to_string(count) + " " + nameOf(static_cast<TrialState>(state));
        }
    }
    return text;
}

std::string seedsText(const api::TrialView& trial) {
    return trial.seeds ? numberText(trial.seeds->mean) + " ± " + numberText(trial.seeds->spread) + " (" +
                             std::to_string(trial.seeds->count) + ")"
                       : "";
}

std::string stepsTitle(StepAxis axis) {
    return std::array{"Steps", "Epoch", "Reports", "Seconds"}.at(static_cast<std::size_t>(axis));
}

void printExperiment(const api::ExperimentView& experiment) {
    std::vector<Row> rows{
        {"Experiment", std::to_string(numberOf(experiment.id)) + ": " + experiment.name},
        {"Description", experiment.description},
        {"Project", experiment.project},
        {"Labels", listText(experiment.labels)},
        {"Notes", experiment.notes},
        {"Owner", experiment.owner == userName() ? "" : experiment.owner},
        {"State", nameOf(experiment.state) + (experiment.isArchived ? ", archived" : "") +
                      (hasEnded(experiment.state) ? "" : ", " + percentText(experiment.progress))},
        {"Reason", experiment.reason.code == "question.open" ? "It waits for an answer." : wording(experiment.reason)},
        {"Revision", experiment.revision > 1 ? std::to_string(experiment.revision) : ""},
        {"Trials", trialCountsText(experiment)}};
    if (!hasEnded(experiment.state)) {
        rows.push_back(
            {"Share", "priority " + std::to_string(experiment.priority) + ", weight " + numberText(experiment.weight) +
                          (experiment.maxSlots ? ", at most " + std::to_string(*experiment.maxSlots) + " slots" : "")});
    }
    if (experiment.state == ExperimentState::Active) {
        rows.push_back({"Goes on alone on", listText(experiment.goesOnAloneOn)});
    }
    if (experiment.offlineRuns > 0) {
        rows.push_back({"Without a master", std::to_string(experiment.offlineRuns) + " runs were started" +
                                                (experiment.isCatchingUp ? "; their metrics are arriving" : "")});
    }
    if (experiment.bestTrial) {
        rows.push_back({"Best", "trial " + std::to_string(numberOf(*experiment.bestTrial)) + ", " + experiment.metric +
                                    " " + numberText(experiment.bestMetric) +
                                    (experiment.repeats > 1 ? " on average" : "") + " (" + rankingText(experiment) +
                                    ")"});
    }
    for (const Message& warning : experiment.warnings) {
        rows.push_back({"Warning", wording(warning)});
    }
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    if (experiment.question) {
        printQuestion(*experiment.question, experiment.id);
    }
}

void printTrials(const api::ExperimentView& experiment, std::vector<api::TrialView> trials, std::size_t most) {
    std::ranges::stable_sort(trials, {},
                             [&](const api::TrialView& trial) { return trial.rank(experiment.smallerIsBetter); });
    constexpr std::array stepTitles{"STEPS", "EPOCH", "REPORTS", "SECONDS"};
    Row header{"TRIAL", "STATE", stepTitles.at(static_cast<std::size_t>(experiment.axis)), experiment.metric};
    if (experiment.repeats > 1) {
        header.emplace_back("MEAN ± SPREAD (SEEDS)");
    }
    header.insert(header.end(), experiment.searched.begin(), experiment.searched.end());
    header.emplace_back("REASON");
    std::vector<Row> rows{header};
    for (const api::TrialView& trial : std::span(trials).first(std::min(most, trials.size()))) {
        const std::string unit = trial.axis == experiment.axis ? "" : " " + lowerCase(stepsTitle(trial.axis));
        Row& row = rows.emplace_back(Row{std::to_string(numberOf(trial.id)), nameOf(trial.state),
                                         std::to_string(trial.steps) + unit, numberText(trial.metric())});
        if (experiment.repeats > 1) {
            row.push_back(seedsText(trial));
        }
        for (const std::string& name : experiment.searched) {
            const Json value = valueAt(trial.hparams, name);
            row.push_back(value.is_null() && !flattenMaps(trial.hparams).contains(name) ? "" : displayText(value));
        }
        row.push_back(wording(trial.reason));
    }
    printTable(rows);
    if (trials.size() > most) {
        std::cout << "… and " << trials.size() - most << " more: thresher trial list " << numberOf(experiment.id)
                  << '\n';
    }
}

} // namespace thresher::cli
