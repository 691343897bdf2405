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

Json textOrNull(const Message& message) {
    return message ? Json(wording(message)) : Json();
}

std::string rankingText(const api::ExperimentView& experiment) {
    constexpr std::array scorings{"", "; each trial's last value", "; each trial's recent mean"};
    return std::string(experiment.smallerIsBetter ? "smaller" : "larger") + " is better" +
           scorings.at(static_cast<std::size_t>(experiment.scoring));
}

} // namespace

Json toJson(const api::ExperimentView& experiment) {
    Json counts;
    for (std::size_t state = 0; state < experiment.trialCounts.size(); ++state) {
        counts[nameOf(static_cast<TrialState>(state))] = experiment.trialCounts.at(state);
    }
    Json warnings = Json::array();
    for (const Message& warning : experiment.warnings) {
        warnings.push_back(wording(warning));
    }
    return {{"id", experiment.id},
            {"name", experiment.name},
            {"description", experiment.description},
            {"labels", experiment.labels},
            {"notes", experiment.notes},
            {"owner", experiment.owner.empty() ? Json() : Json(experiment.owner)},
            {"goes_on_alone_on", experiment.goesOnAloneOn},
            {"pending_on", experiment.pendingOn},
            {"offline_runs", experiment.offlineRuns},
            {"catching_up", experiment.isCatchingUp},
            {"cannot_resume", experiment.cannotResume},
            {"seconds_left", experiment.secondsLeft},
            {"state", experiment.state},
            {"archived", experiment.isArchived},
            {"reason", textOrNull(experiment.reason)},
            {"warnings", warnings},
            {"searcher", experiment.searcher},
            {"sampler", experiment.sampler},
            {"revision", experiment.revision},
            {"repeats", experiment.repeats},
            {"gpu_hours", experiment.gpuHours},
            {"metric_name", experiment.metric},
            {"smaller_is_better", experiment.smallerIsBetter},
            {"score", experiment.scoring},
            {"asks_for_direction", experiment.asksForDirection},
            {"question", experiment.question ? toJson(*experiment.question, experiment.id) : Json()},
            {"deleted_checkpoints", experiment.deletedCheckpoints},
            {"kept_until", experiment.expires ? Json(isoTime(*experiment.expires)) : Json()},
            {"progress", experiment.progress},
            {"planned_trials", experiment.plannedTrials},
            {"trial_counts", counts},
            {"best_trial", experiment.bestTrial},
            {"best_metric", experiment.bestMetric},
            {"weight", experiment.weight},
            {"priority", experiment.priority},
            {"max_slots", experiment.maxSlots},
            {"created", isoTime(experiment.created)},
            {"ended", experiment.ended == 0 ? Json() : Json(isoTime(experiment.ended))}};
}

Json toJson(const Trial& trial) {
    return {{"id", trial.id},
            {"experiment", trial.experiment},
            {"number", trial.candidate.number},
            {"state", trial.state},
            {"hparams", trial.hparams},
            {"seed", trial.seed},
            {"steps", trial.steps},
            {"counts", trial.axis},
            {"metric", trial.metric()},
            {"last_metric", trial.last ? Json(trial.last->value) : Json()},
            {"mean", trial.seeds ? Json(trial.seeds->mean) : Json()},
            {"spread", trial.seeds ? Json(trial.seeds->spread) : Json()},
            {"count", trial.seeds ? Json(trial.seeds->count) : Json()},
            {"revision", trial.revision},
            {"origin", trial.candidate.draw && !trial.candidate.draw->origin.empty()
                           ? Json(trial.candidate.draw->origin)
                           : Json()},
            {"restarts", trial.restarts},
            {"bracket", trial.candidate.bracket},
            {"metadata", trial.metadata.empty() ? Json() : Json::parse(trial.metadata, nullptr, false)},
            {"reason", textOrNull(trial.reason)},
            {"decision", trial.candidate.reason.args}};
}

Json toJson(const Run& run) {
    Json hosts = Json::array();
    for (const RunPart& part : run.parts()) {
        hosts.push_back({{"agent", part.agent}, {"slots", part.slots}, {"gpus", part.gpus}});
    }
    return {{"id", run.id.text()},
            {"agent", run.agent},
            {"slots", run.slots},
            {"hosts", hosts},
            {"facts", run.facts},
            {"offline", run.isOffline},
            {"revision", run.revision},
            {"checkpoint", run.checkpoint.empty() ? Json() : Json(run.checkpoint)},
            {"started", isoTime(run.started)},
            {"ended", run.exit ? Json(isoTime(run.exit->time)) : Json()},
            {"outcome", run.exit ? Json(run.exit->outcome) : Json()},
            {"reason", run.exit ? textOrNull(run.exit->cause) : Json()}};
}

Json toJson(const Checkpoint& checkpoint) {
    return {{"uuid", checkpoint.uuid},
            {"experiment", checkpoint.experiment},
            {"trial", checkpoint.trial},
            {"steps", checkpoint.steps},
            {"state", checkpoint.isDeleted ? "deleted" : "stored"},
            {"metric", checkpoint.score},
            {"size", checkpoint.size()},
            {"agent", checkpoint.agent},
            {"agents", checkpoint.isDeleted ? std::vector<std::string>() : checkpoint.holders()},
            {"pinned", checkpoint.isPinned},
            {"registered", checkpoint.isRegistered},
            {"damaged", checkpoint.isDamaged},
            {"url", checkpoint.isInBucket ? Json(checkpoint.url) : Json()},
            {"time", isoTime(checkpoint.time)},
            {"metadata", Json::parse(checkpoint.metadata)},
            {"files", checkpoint.files}};
}

Json toJson(const api::AgentView& agent) {
    Json settings = agent.facts.settings.is_object() ? agent.facts.settings : Json::object();
    settings.merge_patch(agent.server.settings.is_object() ? agent.server.settings : Json::object());
    return {{"name", agent.server.name},
            {"address", agent.server.sshHost.empty() ? agent.server.address : "ssh " + agent.server.sshHost},
            {"connected", agent.isConnected},
            {"state", agent.server.state},
            {"label", settings.value("label", Json())},
            {"kind", agent.kind},
            {"slots", agent.slots},
            {"busy_slots", agent.busySlots},
            {"reason", textOrNull(agent.trouble())},
            {"build", agent.facts.build},
            {"folder", agent.facts.folder},
            {"free_disk", agent.report.freeBytes},
            {"settings", settings},
            {"cluster", agent.server.cluster.empty() ? Json() : Json(agent.server.cluster)},
            {"job", agent.job ? Json{{"id", agent.job->id},
                                     {"state", agent.job->state},
                                     {"reason", agent.job->reason},
                                     {"nodes", agent.job->nodes},
                                     {"seconds_left", agent.job->secondsLeft}}
                              : Json()}};
}

Json toJson(const api::SlotView& slot) {
    const char* unused = slot.reason ? "unavailable" : "free";
    const GpuStatus gpu = slot.gpu.value_or(GpuStatus{});
    Json shown{{"gpu", gpu.index},
               {"uuid", gpu.uuid},
               {"name", gpu.name},
               {"memory", gpu.memory},
               {"used_memory", gpu.usedMemory},
               {"utilization", gpu.utilization},
               {"temperature", gpu.temperature}};
    if (!slot.gpu) {
        std::fill(shown.begin(), shown.end(), Json());
    }
    shown.update({{"agent", slot.agent},
                  {"slot", slot.slot},
                  {"kind", slot.gpu ? SlotKind::Gpu : SlotKind::Cpu},
                  {"state", slot.trial ? "busy" : unused},
                  {"trial", slot.trial},
                  {"reason", textOrNull(slot.reason)}});
    return shown;
}

Json toJson(const Model& model) {
    Json versions = Json::array();
    for (const ModelVersion& version : model.versions) {
        versions.push_back({{"version", version.number},
                            {"checkpoint", version.checkpoint},
                            {"name", version.name},
                            {"labels", version.labels},
                            {"notes", version.notes},
                            {"created", isoTime(version.created)}});
    }
    return {{"name", model.name},
            {"labels", model.labels},
            {"notes", model.notes},
            {"created", isoTime(model.created)},
            {"versions", versions}};
}

Json toJson(const Finding& finding) {
    return {{"name", finding.subject}, {"status", finding.grade}, {"message", wording(finding.text)}};
}

void printFindings(const std::vector<Finding>& findings) {
    std::vector<Row> rows(findings.size());
    std::ranges::transform(findings, rows.begin(), [](const Finding& finding) {
        return Row{finding.subject, nameOf(finding.grade), wording(finding.text)};
    });
    printTable(rows);
}

int reportFindings(const std::vector<Finding>& findings, bool asJson) {
    const bool isSound = std::ranges::count(findings, Finding::Grade::Bad, &Finding::grade) == 0;
    asJson ? printJson({{"ok", isSound}, {"checks", toJson(findings)}}) : printFindings(findings);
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

std::string seedsText(const Trial& trial) {
    return trial.seeds ? numberText(trial.seeds->mean) + " ± " + numberText(trial.seeds->spread) + " (" +
                             std::to_string(trial.seeds->count) + ")"
                       : "";
}

std::string stepsTitle(StepAxis axis) {
    return std::array{"Steps", "Epoch", "Reports"}.at(static_cast<std::size_t>(axis));
}

void printExperiment(const api::ExperimentView& experiment) {
    std::vector<Row> rows{
        {"Experiment", std::to_string(numberOf(experiment.id)) + ": " + experiment.name},
        {"Description", experiment.description},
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

void printTrials(const api::ExperimentView& experiment, std::vector<Trial> trials, std::size_t most) {
    std::ranges::stable_sort(trials, {}, [&](const Trial& trial) { return trial.rank(experiment.smallerIsBetter); });
    constexpr std::array stepTitles{"STEPS", "EPOCH", "REPORTS"};
    Row header{"TRIAL", "STATE", stepTitles.at(static_cast<std::size_t>(experiment.axis)), experiment.metric};
    if (experiment.repeats > 1) {
        header.emplace_back("MEAN ± SPREAD (SEEDS)");
    }
    header.insert(header.end(), experiment.searched.begin(), experiment.searched.end());
    header.emplace_back("REASON");
    std::vector<Row> rows{header};
    for (const Trial& trial : std::span(trials).first(std::min(most, trials.size()))) {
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
