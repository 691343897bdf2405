#include "gui/master/experiment/search.h"

#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

Job Search::job() const {
    return {m_experiment.id,
            config().slotsPerTrial,
            config().priority,
            config().weight,
            config().maxSlots,
            config().searcher.maxConcurrentTrials,
            m_lastTurn,
            {},
            {},
            m_custody.unseenRuns(runCounts())};
}

Demand Search::demandOf(TrialId id) const {
    Demand demand{.slots = config().slotsPerTrial,
                  .isLocal = m_experiment.isLocal,
                  .kind = m_experiment.slotKind,
                  .agent = m_experiment.onlyAgent,
                  .label = m_experiment.agentLabel,
                  .maySpanHosts = !config().isSingleHost,
                  .bytes =
                      m_outputBytes + (config().sharedFolder.empty() ? std::max(m_checkpointBytes, m_lackedBytes) : 0),
                  .barred = m_experiment.barredHosts};
    for (const std::string& host : m_streak.hostsRuledOut(id, m_usableHosts)) {
        demand.barred.emplace(host, Message{"host.failed_there"});
    }
    for (const auto& [host, setback] : m_setbacks) {
        if (m_surroundings.now() < setback.until) {
            demand.barred.emplace(host, setback.cause);
        }
    }
    return demand;
}

const Checkpoint* Search::startingPoint(TrialId id) const {
    const Checkpoint* checkpoint = m_checkpoints.newest(id);
    checkpoint = checkpoint != nullptr ? checkpoint : m_checkpoints.find(m_experiment.warmStart);
    return checkpoint != nullptr && !checkpoint->isDeleted ? checkpoint : nullptr;
}

std::map<std::string, std::string> Search::linksOn(const std::string& agent) const {
    std::map<std::string, std::string> links = agent == localAgentName ? m_experiment.localLinks : decltype(links)();
    for (const auto& [path, folders] : config().links) {
        // The agents of a cluster's jobs are called NAME/1 and so on.
        const std::string name = folders.contains(agent) ? agent : agent.substr(0, agent.rfind('/'));
        const auto folder = folders.find(folders.contains(name) ? name : "default");
        if (folder != folders.end()) {
            links.emplace(path, folder->second);
        } else if (!links.contains(path)) {
            fail("host.no_link", {{"path", path}});
        }
    }
    return links;
}

double Search::secondsLeft(const Run& run) const {
    // One that has outlasted the usual is expected to go on for as long again.
    const Millis elapsed = m_surroundings.now() - run.started;
    return static_cast<double>(m_usualRunTime > elapsed ? m_usualRunTime - elapsed : elapsed) / 1000;
}

void Search::startRun(TrialId id, std::vector<RunPart> parts, std::vector<std::string> chiefAddresses, wire::Slots of,
                      std::map<std::string, std::string> facts) {
    if (!m_paceFrom) {
        m_paceFrom = {m_surroundings.now(), progress()};
    }
    Trial& trial = m_trials.at(id);
    follow(m_searcher.begin(trial.candidate.number));
    trial.revision = m_experiment.course.revision;
    const RunPart chief = parts.front();
    if (std::exchange(trial.holder, chief.agent) != chief.agent) {
        ++trial.grant;
    }
    if (!m_experiment.slotKind) {
        m_experiment.slotKind = of.kind;
        m_experiment.slotCount = of.count;
        std::erase_if(m_experiment.warnings, [](const Message& warning) { return warning.code.starts_with("queue."); });
        m_experimentChanged = true;
    }
    Run run{.id = {id, trial.grant, ++trial.attempts},
            .agent = chief.agent,
            .slots = chief.slots,
            .started = m_surroundings.now(),
            .gpus = chief.gpus,
            .followers = {parts.begin() + 1, parts.end()},
            .chiefAddresses = std::move(chiefAddresses),
            .facts = std::move(facts),
            .revision = trial.revision};

    Json args{{"run", run.id.text()}};
    std::ranges::for_each(parts, [&](const RunPart& part) { args["agent"].push_back(part.agent); });
    if (const Checkpoint* checkpoint = startingPoint(id)) {
        run.checkpoint = checkpoint->uuid;
        run.resumeStep = checkpoint->trial == id ? std::optional(checkpoint->steps) : std::nullopt;
        run.isStaging = !std::ranges::all_of(parts, [&](const RunPart& part) { return checkpoint->isOn(part.agent); });
        args["from"] = Message{"run.from_checkpoint", {{"uuid", checkpoint->uuid}, {"steps", checkpoint->steps}}};
    }
    for (int host = 0; host < std::ssize(parts); ++host) {
        if (const Checkpoint* outputs = outputsToResume(m_checkpoints, id, host)) {
            run.outputs[parts[host].agent] = outputs->uuid;
            run.isStaging = run.isStaging || !outputs->isOn(parts[host].agent);
        }
    }
    run.isStaging = run.isStaging || !isCleared(run);
    auto own = m_checkpoints.of(id);
    std::erase_if(own, std::not_fn(&Checkpoint::isResumable));
    if (!own.empty() && (own.back()->isDamaged || own.back()->isDeleted)) {
        const Message fallback{"trial.fell_back",
                               {{"trial", id}, {"uuid", own.back()->uuid}, {"steps", run.resumeStep.value_or(0)}}};
        note(run.id, fallback);
        warn(fallback);
    } else if (!run.resumeStep && config().searcher.promotes() && !trial.candidate.results.empty()) {
        warn({"experiment.promoted_without_checkpoint", {{"trial", id}}});
    }
    if (parts.size() > 1 && toStrictJson(config().command).find("--standalone") != std::string::npos) {
        warn({"entrypoint.standalone"});
    }
    note(run.id, {"run.started", args});
    m_surroundings.store.save(run);
    LiveRun& live = m_live[id] = {.run = std::move(run)};
    live.directive = directiveFor(trial);
    restate(live, chief.agent);
    refresh(trial);
}

void Search::launch(TrialId id) {
    LiveRun& live = m_live.at(id);
    live.run.isStaging = false;
    live.run.started = m_surroundings.now();
    setStagingStatus(id, {});
    m_surroundings.store.save(live.run);
    restate(live, live.run.agent);
    refresh(m_trials.at(id));
}

void Search::goWithoutOutputs(TrialId id, const std::string& agent, const Message& cause) {
    Run& run = m_live.at(id).run;
    run.outputs.erase(agent);
    const Message text{"outputs.not_restored", {{"trial", id}, {"cause", cause}}};
    note(run.id, text);
    warn(text);
}

void Search::setStagingStatus(TrialId id, Message status) {
    if (m_live.at(id).status != status) {
        m_live.at(id).status = std::move(status);
        m_changedTrials.insert(id);
    }
}

void Search::setEviction(TrialId id, const Message& reason, bool isUrgent) {
    LiveRun& live = m_live.at(id);
    live.isEvictionUrgent = isUrgent;
    if (live.eviction != reason) {
        if (reason && !live.eviction) {
            note(live.run.id, reason);
        }
        live.eviction = reason;
        m_changedTrials.insert(id);
    }
}

void Search::restateRuns(const std::string& agent) {
    for (auto& [id, live] : m_live) {
        if (live.run.agent == agent && live.run.followers.empty()) {
            live.directive = directiveFor(m_trials.at(id));
        }
        restate(live, agent);
    }
}

bool Search::isLiveOn(const RunId& run, const std::string& agent) const {
    const auto live = m_live.find(run.trial);
    return live != m_live.end() && live->second.run.id == run &&
           std::ranges::count(activeParts(live->second.run), agent, &RunPart::agent) > 0;
}

bool Search::expects(const RunId& run, const std::string& agent) const {
    const auto live = m_live.find(run.trial);
    return isLiveOn(run, agent) || (live != m_live.end() && live->second.run.agent == agent &&
                                    std::ranges::count(live->second.successors, run, &Run::id) > 0);
}

bool Search::needs(const Checkpoint& checkpoint) const {
    if (checkpoint.uuid == m_experiment.warmStart) {
        return !hasEnded(m_experiment.state);
    }
    const auto trial = m_trials.find(checkpoint.trial);
    const auto live = m_live.find(checkpoint.trial);
    if (trial == m_trials.end()) {
        return false;
    }
    if (checkpoint.outputs) {
        const bool isInUse = live != m_live.end() &&
                             std::ranges::count(std::views::values(live->second.run.outputs), checkpoint.uuid) > 0;
        return isInUse || (!hasEnded(trial->second.state) &&
                           &checkpoint == outputsToResume(m_checkpoints, checkpoint.trial, checkpoint.outputs->host));
    }
    // What its later runs start from is not known until their journals are in.
    if (live != m_live.end() && (live->second.run.hasEndedOffline || live->second.run.checkpoint == checkpoint.uuid)) {
        return true;
    }
    // Its keeper may not have heard that it has ended.
    const bool mayResume =
        !hasEnded(trial->second.state) || !m_custody.keeperOf(trial->second.candidate.number).empty();
    return mayResume && &checkpoint == m_checkpoints.newest(checkpoint.trial);
}

Directive Search::directiveFor(const Trial& trial) const {
    using enum Directive::Stop;
    const TrialNumber number = trial.candidate.number;
    const LiveRun& live = m_live.at(trial.id);
    const auto& decided = live.run.decidingExit;
    Directive directive{m_searcher.target(number), m_searcher.judged(number)};
    // A seed may still be on its way to a rung when its setting is closed, and must not wait there for a verdict.
    if (trial.candidate.repeat && !trial.candidate.isOpen()) {
        directive.judged = config().searcher.length;
    }
    // A script that asks for operations learns of its end from them, and may still save.
    const bool wasCutByTime = !config().searcher.timeMetric.empty() && !trial.candidate.isOpen();
    // A script need not lose its work to a question whose answer only ranks that work.
    const bool mayFinish = (config().cannotResume && m_experiment.reason.code == "direction.question") ||
                           (m_experiment.reason.code == "question.open" && !awaitsStartOver());
    const bool isPaused = m_experiment.state == ExperimentState::Paused && !mayFinish;
    if (m_experiment.isKilled || trial.isVoid(live.run.id) || trial.reason.code == "trial.killed" ||
        (decided && !isClean(*decided))) {
        directive.stop = Kill;
    } else if (!isSearching() || trial.ending || wasCutByTime || live.isEvictionUrgent) {
        directive.stop = End;
    } else if (decided || ((isPaused || live.eviction) && trial.candidate.isOpen())) {
        directive.stop = Pause;
    }
    if (decided || live.eviction.code == "evict.reclaimed" || live.eviction.code == "evict.shutdown") {
        directive.patienceSeconds = decided ? 30 : reclaimPatienceSeconds;
    }
    directive.experimentBest = bestValidation();
    if (m_experiment.isTest) {
        steerTest(trial, live.run, directive);
    }
    return directive;
}

std::vector<RunPart> Search::activeParts(const Run& run) {
    std::vector<RunPart> parts = run.isStaging ? std::vector<RunPart>() : run.parts();
    std::erase_if(parts,
                  [&](const RunPart& part) { return part.hasEnded || (part.agent != run.agent && !run.meeting); });
    return parts;
}

void Search::steerRuns() {
    std::vector<TrialId> unwanted;
    for (auto& [id, live] : m_live) {
        const Directive directive = directiveFor(m_trials.at(id));
        if (live.run.isStaging && directive.stop != Directive::Stop::No) {
            unwanted.push_back(id);
        } else if (std::exchange(live.directive, directive) != directive && live.occupant() != nullptr) {
            for (const RunPart& part : activeParts(*live.occupant())) {
                m_surroundings.send(part.agent, wire::SteerRun{live.occupant()->id, directive});
            }
        }
    }
    for (const TrialId id : unwanted) {
        callOff(id, {});
    }
}

void Search::restate(const LiveRun& live, const std::string& agent) {
    const Run& run = live.run;
    const auto active = activeParts(run);
    const auto part = std::ranges::find(active, agent, &RunPart::agent);
    if (part == active.end()) {
        return;
    }
    const Trial& trial = m_trials.at(run.id.trial);
    const Checkpoint* checkpoint = m_checkpoints.find(run.checkpoint);
    RunSpec spec = commonSpec(agent, m_experiment.slotKind == SlotKind::Gpu && !part->slots.empty());
    if (run.revision != m_experiment.course.revision) {
        const Revision then = m_experiment.revision(run.revision);
        spec.snapshot = then.snapshot;
        spec.config = then.config;
        spec.fullLength = ExperimentConfig::from(then.config).searcher.length;
    }
    spec.id = run.id;
    spec.slots = part->slots;
    spec.gpus = part->gpus;
    spec.hparams = trial.hparams;
    spec.seed = trial.seed;
    spec.metadata = trial.metadata;
    spec.checkpoint = run.checkpoint;
    spec.outputs = run.outputs.contains(agent) ? run.outputs.at(agent) : "";
    spec.stepsCompleted = run.resumeStep.value_or(0);
    spec.resumeFolder = checkpoint != nullptr ? checkpoint->sharedFolder : "";
    if (!run.followers.empty()) {
        const MeetingRecord meeting = run.meeting.value_or(MeetingRecord{});
        spec.gang = {.chiefAddresses = run.chiefAddresses, .port = meeting.port, .secret = meeting.secret};
        for (const RunPart& member : run.parts()) {
            spec.gang->rank = member.agent == agent ? static_cast<int>(spec.gang->hosts.size()) : spec.gang->rank;
            spec.gang->hosts.push_back(member.agent);
            spec.gang->slotCounts.push_back(static_cast<int>(member.slots.size()));
        }
    }
    // One that has ended must not start again, even if its journal is lost.
    const Directive directive =
        run.hasEndedOffline || run.vacated ? Directive{.stop = Directive::Stop::Kill} : live.directive;
    m_surroundings.send(agent, wire::EnsureRun{std::move(spec), directive, part->position});
    if (!live.successors.empty() && live.occupant() != nullptr) {
        m_surroundings.send(agent, wire::SteerRun{live.occupant()->id, live.directive});
    }
}

RunSpec Search::commonSpec(const std::string& agent, bool onGpus) const {
    const LocalContext local = agent == localAgentName ? m_experiment.local : LocalContext{};
    return {.experiment = m_experiment.id,
            .snapshot = m_experiment.snapshot,
            .command = config().command,
            .variables = onGpus ? config().gpuVariables : config().cpuVariables,
            .config = m_experiment.config,
            .fullLength = config().searcher.length,
            .unit = config().searcher.unit,
            .metric = config().searcher.metric,
            .smallerIsBetter = config().searcher.smallerIsBetter,
            .preemptionTimeoutSeconds = config().preemptionTimeoutSeconds,
            .links = linksOn(agent),
            .sharedFolder = config().sharedFolder,
            .neededBytes = m_lackedBytes,
            .logLimit = config().logLimit,
            .stallSeconds = config().stallSeconds,
            .timeMetric = config().searcher.timeMetric,
            .outputLimit = config().outputLimit,
            .environment = local.environment,
            .neighbours = local.neighbours,
            .isTest = m_experiment.isTest};
}

void Search::note(const RunId& run, const Message& text) {
    m_surroundings.store.appendLog(run, {.time = m_surroundings.now(), .stream = LogStream::System, .note = text});
}

} // namespace thresher
