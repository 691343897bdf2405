#include "gui/master/experiment/runs/run_starter.h"

#include "common/base/invariant.h"
#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/experiment/runs/run_log.h"
#include "gui/master/store/store.h"

namespace thresher {

void RunStarter::start(TrialId id, std::vector<RunPart> parts, std::vector<std::string> chiefAddresses,
                       wire::Slots hostSlots, std::map<std::string, std::string> facts) {
    invariant(!parts.empty(), "a run has a host");
    m_progress.onRunStarts();
    Trial& trial = m_trials.at(id);
    const RunPart& chief = parts.front();
    if (std::exchange(trial.holder, chief.agent) != chief.agent) {
        ++trial.grant;
    }
    if (!m_experiment->slotKind) {
        m_experiment.edit().slotKind = hostSlots.kind;
        m_experiment.edit().slotCount = hostSlots.count;
        m_experiment.dropWarnings("queue.");
    }
    TrialEngine::Start start{trial.grant, chief.slots, chief.gpus, m_surroundings.now()};
    if (const Checkpoint* checkpoint = m_retention.startingPoint(id)) {
        start.checkpoint = checkpoint->uuid;
        start.resumeStep = checkpoint->trial == id ? std::optional(checkpoint->steps) : std::nullopt;
    }
    auto [core, changes] = m_engine.onStart(trial, std::move(start));
    m_trialLife.apply(changes);
    trial.revision = core.revision;

    Run run{std::move(core)};
    run.agent = chief.agent;
    run.followers.assign(parts.begin() + 1, parts.end());
    run.chiefAddresses = std::move(chiefAddresses);
    run.facts = std::move(facts);
    run.phase = gatherInputs(run) && isCleared(run) ? Run::Phase::Launched : Run::Phase::Staging;
    logStart(trial, run);
    m_surroundings.store.save(run);
    m_director.announce(m_live.add(std::move(run)));
    m_trialLife.refresh(trial);
}

bool RunStarter::gatherInputs(Run& run) const {
    const Checkpoint* checkpoint = m_checkpoints.find(run.checkpoint);
    bool isReady = true;
    int host = 0;
    for (const RunPart& part : run.parts()) {
        isReady = isReady && (checkpoint == nullptr || checkpoint->isOn(part.agent)) &&
                  m_retention.isInheritanceOn(part.agent);
        if (const Checkpoint* outputs = outputsToResume(m_checkpoints, run.id.trial, host++)) {
            run.outputs[part.agent] = outputs->uuid;
            isReady = isReady && outputs->isOn(part.agent);
        }
    }
    return isReady;
}

void RunStarter::logStart(const Trial& trial, const Run& run) {
    const ExperimentConfig& config = m_engine.config();
    if (const Checkpoint* last = m_checkpoints.lastResumable(trial.id);
        last != nullptr && (last->isDamaged() || last->isDeleted())) {
        const Message fallback{"trial.fell_back",
                               {{"trial", trial.id}, {"uuid", last->uuid}, {"steps", run.resumeStep.value_or(0)}}};
        addToLog(m_surroundings, run.id, fallback);
        m_experiment.warn(fallback);
    } else if (!run.resumeStep && config.searcher.resumesTrials() && !trial.candidate.results.empty()) {
        m_experiment.warn({"experiment.promoted_without_checkpoint", {{"trial", trial.id}}});
    }
    if (!run.followers.empty() && toStrictJson(config.command).find("--standalone") != std::string::npos) {
        m_experiment.warn({"entrypoint.standalone"});
    }

    Json args{{"run", run.id.text()}};
    for (const RunPart& part : run.parts()) {
        args["agent"].push_back(part.agent);
    }
    if (const Checkpoint* checkpoint = m_checkpoints.find(run.checkpoint)) {
        args["from"] = Message{"run.from_checkpoint", {{"uuid", checkpoint->uuid}, {"steps", checkpoint->steps}}};
    }
    addToLog(m_surroundings, run.id, {"run.started", args});
}

void RunStarter::launch(TrialId id) {
    LiveRun& live = m_live.at(id);
    invariant(live.run.isStaging(), "only a staging run is launched");
    live.run.phase = Run::Phase::Launched;
    live.run.started = m_surroundings.now();
    setStagingStatus(id, {});
    m_surroundings.store.save(live.run);
    m_director.restate(live, live.run.agent);
    m_trialLife.refresh(m_trials.at(id));
}

void RunStarter::goWithoutOutputs(TrialId id, const std::string& agent, const Message& cause) {
    Run& run = m_live.at(id).run;
    run.outputs.erase(agent);
    const Message text{"outputs.not_restored", {{"trial", id}, {"cause", cause}}};
    addToLog(m_surroundings, run.id, text);
    m_experiment.warn(text);
}

void RunStarter::setStagingStatus(TrialId id, Message status) {
    if (LiveRun& live = m_live.at(id); live.stagingStatus != status) {
        live.stagingStatus = std::move(status);
        m_trials.markChanged(id);
    }
}

void RunStarter::setEviction(TrialId id, std::optional<Eviction> eviction) {
    LiveRun& live = m_live.at(id);
    if (live.eviction == eviction) {
        return;
    }
    if (eviction && !live.eviction) {
        addToLog(m_surroundings, live.run.id, eviction->reason);
    }
    live.eviction = std::move(eviction);
    m_trials.markChanged(id);
}

bool RunStarter::isCleared(const Run& run) const {
    const std::string agent = run.followers.empty() ? run.agent : "";
    const std::string& lessee = m_leases.agentOf(m_trials.at(run.id.trial).candidate.number);
    const std::optional<int> most = m_demands.mostRuns();
    return (lessee.empty() || lessee == agent) && (!most || m_leases.hasRoom(agent, m_live.counts(), *most));
}

Message RunStarter::obstacleToClearing(const Run& run) const {
    if (const TrialNumber number = m_trials.at(run.id.trial).candidate.number; m_leases.isAway(number)) {
        return {"queue.with_agent", {{"agent", m_leases.agentOf(number)}}};
    }
    // Waiting helps only while connected agents have runs to give back.
    const TrialLeases::RunCounts counts = m_live.counts();
    int runs = m_leases.unseenRuns(counts);
    for (const auto& [agent, count] : counts) {
        runs += count.launched;
    }
    const std::optional<int> most = m_demands.mostRuns();
    return most && runs >= *most ? Message{"queue.max_concurrent", {{"trials", *most}}} : Message{};
}

} // namespace thresher
