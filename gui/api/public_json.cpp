#include "gui/api/public_json.h"

#include "common/messages/wording.h"
#include "common/os/system.h"
#include "searcher/engine/questions.h"

#include <algorithm>

namespace thresher::api {
namespace {

Json textOrNull(const Message& message) {
    return message ? Json(wording(message)) : Json();
}

Json textOrNull(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json summaryJson(const TrialView& trial, const ColumnNames& names) {
    Json shown = Json::object();
    for (const auto& [group, summaries] : trial.summary) {
        for (const auto& [name, one] : summaries) {
            shown[names.keyOf({group, name})] = {
                {"last", one.last}, {"min", one.min}, {"max", one.max}, {"at_best", one.atBest}};
        }
    }
    return shown;
}

Json trialJson(const TrialView& trial, const ColumnNames& names) {
    const RunTimes& times = trial.runTimes;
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
            {"decision", trial.candidate.reason.args},
            {"summary", summaryJson(trial, names)},
            {"options", trial.options.empty() ? Json() : Json::parse(trial.options, nullptr, false)},
            {"started", times.started == 0 ? Json() : Json(isoTime(times.started))},
            {"duration", static_cast<double>(times.duration) / 1000},
            {"server", textOrNull(times.server)},
            {"name", textOrNull(trial.marks.name)},
            {"notes", trial.marks.notes},
            {"tags", trial.marks.tags},
            {"starred", trial.marks.isStarred},
            {"hidden", trial.marks.isHidden}};
}

} // namespace

std::string isoTime(Millis time) {
    return formatUtcTime(time, "%FT%T.") + std::to_string(1000 + (time % 1000)).substr(1) + "Z";
}

Json toJson(const ExperimentView& experiment) {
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
            {"project", textOrNull(experiment.project)},
            {"notes", experiment.notes},
            {"owner", textOrNull(experiment.owner)},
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

Json toJson(const TrialView& trial) {
    ColumnNames names;
    names.add(trial);
    return trialJson(trial, names);
}

Json toJson(const std::vector<TrialView>& trials) {
    ColumnNames names;
    std::ranges::for_each(trials, [&](const TrialView& trial) { names.add(trial); });
    Json list = Json::array();
    for (const TrialView& trial : trials) {
        list.push_back(trialJson(trial, names));
    }
    return list;
}

Json toJson(const TrialDetail& detail) {
    Json shown = toJson(detail.trial);
    shown["runs"] = toJson(detail.runs);
    shown["packages"] = detail.packages;
    return shown;
}

Json toJson(const RunView& run) {
    Json hosts = Json::array();
    for (const RunPartView& part : run.parts()) {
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

Json toJson(const CheckpointView& checkpoint) {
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

Json toJson(const OutputFile& file) {
    return {{"path", file.path}, {"size", file.stored.size}};
}

Json toJson(const AgentView& agent) {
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

Json toJson(const SlotView& slot) {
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

Json toJson(const ModelView& model) {
    Json versions = Json::array();
    for (const ModelVersionView& version : model.versions) {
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

Json toJson(const PersonView& person) {
    return {{"name", person.name}, {"admin", person.isAdmin}, {"key", person.key}};
}

Json toJson(const Finding& finding) {
    return {{"name", finding.subject}, {"status", finding.grade}, {"message", wording(finding.text)}};
}

Json toJson(const RunQuestion& question, ExperimentId experiment) {
    const bool isAboutObjective = question.isAboutObjective();
    Json shown{{"kind", question.kind}, {"text", wording(matterOf(question))}, {"metric", question.metric}};
    for (const RunQuestion::Choice& choice : question.choices) {
        Json one = isAboutObjective ? Json{{"name", choice.name}, {"lines", choice.lines}, {"values", choice.values}}
                                    : Json{{"every", choice.every}};
        one["set"] = assignmentOf(question, choice);
        one["command"] = commandOf(question, choice, experiment);
        shown["choices"].push_back(std::move(one));
    }
    if (!isAboutObjective) {
        shown.update({{"results", question.results},
                      {"length", question.length},
                      {"lines", question.lines},
                      {"has_ended", question.hasEnded}});
    }
    return shown;
}

Json originJson(const CheckpointView& checkpoint, const TrialView& trial, const ExperimentView& experiment,
                const GitState& git) {
    return {{"checkpoint", checkpoint.uuid},
            {"steps", checkpoint.steps},
            {"metric_name", experiment.metric},
            {"smaller_is_better", experiment.smallerIsBetter},
            {"score", checkpoint.score},
            {"hparams", trial.hparams},
            {"seed", trial.seed},
            {"trial", trial.id},
            {"trial_score", trial.metric()},
            {"run", checkpoint.run.text()},
            {"experiment", experiment.id},
            {"experiment_name", experiment.name},
            {"revision", trial.revision},
            {"git", git.commit.empty()
                        ? Json()
                        : Json{{"commit", git.commit}, {"branch", git.branch}, {"has_changes", git.hasChanges}}}};
}

} // namespace thresher::api
