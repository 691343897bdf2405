#include "gui/master/search.h"

#include "gui/master/store/store.h"
#include "searcher/policy/retention.h"
#include "searcher/policy/run_outcome.h"

#include <algorithm>

namespace thresher {

using Standing = Candidate::Standing;

Demand Search::demandOf(TrialId id) const {
    const Checkpoint* checkpoint = startingPoint(id);
    return {config().slotsPerTrial, m_experiment.isLocal, m_experiment.slotKind,
            checkpoint != nullptr ? checkpoint->agent : ""};
}

Message Search::limitReached() const {
    const auto runs = std::ssize(m_live);
    if (const auto most = config().maxSlots; most && (runs + 1) * config().slotsPerTrial > *most) {
        return {"queue.max_slots", {{"slots", *most}}};
    }
    const auto most = config().searcher.maxConcurrentTrials;
    return most > 0 && runs >= most ? Message{"queue.max_concurrent", {{"trials", most}}} : Message{};
}

void Search::startRun(TrialId id, Host& host) {
    Trial& trial = m_trials.at(id);
    if (std::exchange(trial.holder, host.name) != host.name) {
        ++trial.grant;
    }
    if (!m_experiment.slotKind) {
        m_experiment.slotKind = host.kind;
        m_experiment.slotCount = host.slots;
        m_experimentChanged = true;
    }
    const auto taken = host.freeSlots.begin() + config().slotsPerTrial;
    Run run{.id = {id, trial.grant, ++trial.attempts},
            .agent = host.name,
            .slots = {host.freeSlots.begin(), taken},
            .started = m_surroundings.now()};
    host.freeSlots.erase(host.freeSlots.begin(), taken);
    ++host.runs;

    Json args{{"run", run.id.text()}, {"agent", host.name}};
    if (const Checkpoint* checkpoint = startingPoint(id)) {
        run.checkpoint = checkpoint->uuid;
        run.resumeStep = checkpoint->trial == id ? std::optional(checkpoint->steps) : std::nullopt;
        args["from"] = Message{"run.from_checkpoint", {{"uuid", checkpoint->uuid}, {"steps", checkpoint->steps}}};
    }
    note(run.id, {"run.started", args});
    if (!run.resumeStep && config().searcher.promotes() && !trial.candidate.results.empty()) {
        warn({"experiment.promoted_without_checkpoint", {{"trial", id}}});
    }
    m_surroundings.store.save(run);
    ensure(m_live[id] = {.run = std::move(run)});
    refresh(trial);
}

void Search::restateRuns(const std::string& agent) {
    for (auto& [id, live] : m_live) {
        if (live.run.agent == agent) {
            ensure(live);
        }
    }
}

void Search::receive(const std::string& agent, const wire::RunGone& gone) {
    const auto live = m_live.find(gone.run.trial);
    if (live == m_live.end() || live->second.run.id != gone.run || live->second.run.agent != agent) {
        return;
    }
    using enum ExitRecord::Outcome;
    ExitRecord exit{m_surroundings.now(), CannotStart, gone.cause};
    if (!gone.cause) {
        exit = live->second.run.position == 0 ? ExitRecord{exit.time, Interrupted, {"run.called_off"}}
                                              : ExitRecord{exit.time, Lost, {"run.gone", {{"agent", agent}}}};
    }
    endRun(m_trials.at(gone.run.trial), exit);
}

void Search::giveUpRuns(const std::string& agent) {
    for (auto& [id, trial] : m_trials) {
        if (trial.holder != agent) {
            continue;
        }
        // Its next run gets a new grant, even from an agent of the same name.
        trial.holder.clear();
        refresh(trial);
        if (m_live.contains(id)) {
            endRun(trial,
                   {m_surroundings.now(), ExitRecord::Outcome::Interrupted, {"run.given_up", {{"agent", agent}}}});
        }
    }
}

void Search::cleanUp(TrialId id) {
    std::vector<StoredCheckpoint> stored;
    const auto collect = [&](const Trial& trial) {
        const auto live = m_live.find(trial.id);
        const Checkpoint* resumePoint = hasEnded(trial.state) ? nullptr : m_checkpoints.newest(trial.id);
        for (const Checkpoint* checkpoint : m_checkpoints.of(trial.id)) {
            const bool isInUse = live != m_live.end() && live->second.run.checkpoint == checkpoint->uuid;
            if (!checkpoint->isDeleted) {
                stored.push_back({checkpoint->uuid, trial.id, checkpoint->score,
                                  checkpoint == resumePoint || isInUse || checkpoint->isWarmStartSource ||
                                      m_checkpoints.isDownloading(checkpoint->uuid)});
            }
        }
    };
    collect(m_trials.at(id));
    if (config().retention.experimentBest > 0 && !stored.empty()) {
        stored.clear();
        for (const auto& [other, trial] : m_trials) {
            collect(trial);
        }
    }
    for (const std::string& uuid : expendableCheckpoints(stored, config())) {
        m_checkpoints.discard(uuid);
    }
}

const Checkpoint* Search::startingPoint(TrialId id) const {
    const Checkpoint* checkpoint = m_checkpoints.newest(id);
    checkpoint = checkpoint != nullptr ? checkpoint : m_checkpoints.find(m_experiment.warmStart);
    return checkpoint != nullptr && !checkpoint->isDeleted ? checkpoint : nullptr;
}

Directive Search::directiveFor(const Trial& trial) const {
    using enum Directive::Stop;
    const TrialNumber number = trial.candidate.number;
    Directive directive{m_searcher.target(number), m_searcher.judged(number)};
    // A script that asks for operations learns of its end from them, and may still save.
    const bool wasCutByTime = !config().searcher.timeMetric.empty() && !trial.candidate.isOpen();
    if (m_experiment.isKilled || trial.reason.code == "trial.killed") {
        directive.stop = Kill;
    } else if (!isSearching() || wasCutByTime) {
        directive.stop = End;
    } else if (m_experiment.state == ExperimentState::Paused && trial.candidate.isOpen()) {
        directive.stop = Pause;
    }
    if (!m_ranking.empty()) {
        directive.experimentBest = m_trials.at(m_ranking.begin()->second).metric();
    }
    return directive;
}

void Search::ensure(LiveRun& live) {
    const Trial& trial = m_trials.at(live.run.id.trial);
    const bool onGpus = m_experiment.slotKind == SlotKind::Gpu && !live.run.slots.empty();
    live.directive = directiveFor(trial);
    RunSpec spec{.id = live.run.id,
                 .experiment = m_experiment.id,
                 .snapshot = m_experiment.snapshot,
                 .command = config().command,
                 .variables = onGpus ? config().gpuVariables : config().cpuVariables,
                 .slots = live.run.slots,
                 .config = m_experiment.config,
                 .hparams = trial.hparams,
                 .seed = trial.seed,
                 .checkpoint = live.run.checkpoint,
                 .stepsCompleted = live.run.resumeStep.value_or(0),
                 .fullLength = config().searcher.length,
                 .unit = config().searcher.unit,
                 .metric = config().searcher.metric,
                 .smallerIsBetter = config().searcher.smallerIsBetter,
                 .preemptionTimeoutSeconds = config().preemptionTimeoutSeconds};
    m_surroundings.send(live.run.agent, wire::EnsureRun{std::move(spec), live.directive, live.run.position});
}

void Search::endRun(Trial& trial, const ExitRecord& exit) {
    Run run = std::move(m_live.extract(trial.id).mapped().run);
    run.exit = exit;
    m_surroundings.store.save(run);
    m_surroundings.store.metrics().mergeTails(run.id);
    m_surroundings.send(run.agent, wire::ForgetRun{run.id});
    note(run.id, exit.cause);

    const RunContext context{trial.candidate.standing, config().maxRestarts - trial.restarts, trial.lostInARow};
    trial.lostInARow = exit.outcome == ExitRecord::Outcome::Lost ? trial.lostInARow + 1 : 0;
    switch (trial.ending ? AfterRun::CarryOn : judgeExit(exit.outcome, context)) {
    case AfterRun::CarryOn:
        warnIfEndedUnsaved(trial, exit);
        break;
    case AfterRun::Restart:
        trial.reason = {"trial.restarted", {{"count", ++trial.restarts}, {"cause", exit.cause}}};
        break;
    case AfterRun::Complete:
        completeEarly(trial);
        break;
    case AfterRun::Fail:
        endTrial(trial, TrialState::Failed, exit.cause);
        break;
    case AfterRun::Invalidate:
        follow(m_searcher.invalidate(trial.candidate.number));
        trial.reason = exit.cause;
        break;
    }
    refresh(trial);
    finishIfDone();
}

/// With its result in, the trial does not run again, although a script may save its model only after that.
void Search::warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit) {
    using enum ExitRecord::Outcome;
    const Checkpoint* newest = m_checkpoints.newest(trial.id);
    const bool wasCutShort = exit.outcome == Interrupted || exit.outcome == Lost;
    if (!trial.ending && trial.candidate.standing == Standing::Finished && wasCutShort &&
        (newest == nullptr || newest->steps < trial.steps)) {
        trial.reason = {"trial.ended_unsaved", {{"trial", trial.id}}};
        warn(trial.reason);
    }
}

/// The script exited with status 0 although the searcher had not finished with it.
void Search::completeEarly(Trial& trial) {
    const SearcherConfig& searcher = config().searcher;
    const bool lacksTime = !searcher.timeMetric.empty() && !m_experiment.hasSeenObjective;
    if (trial.metric() && !lacksTime) {
        Message early = searcher.isAsha() ? Message{"trial.exited_early"} : Message{};
        if (!searcher.timeMetric.empty()) {
            early = {"trial.exited_before_time", {{"name", searcher.timeMetric}, {"limit", searcher.length}}};
        }
        if (searcher.isAsha() && searcher.timeMetric.empty() && !trial.result) {
            warn({"experiment.ignores_operations"});
        }
        endTrial(trial, TrialState::Completed, early);
        return;
    }
    const Message missing =
        missingMetric("metric.never_reported", trial.metric() ? searcher.timeMetric : searcher.metric, trial.id);
    if (!m_experiment.hasSeenObjective) {
        std::erase_if(m_experiment.warnings, [](const Message& old) { return old.code == "metric.not_reported"; });
        warn(missing);
    }
    // One such trial may have given up on its hyperparameters. After a few, all others would fail the same way.
    constexpr int mostWithoutObjective = 3;
    const auto endedSo = [&](const auto& entry) { return entry.second.reason.code == missing.code; };
    if (searcher.isAsha() && !m_experiment.hasSeenObjective &&
        std::ranges::count_if(m_trials, endedSo) + 1 >= mostWithoutObjective) {
        trial.ending = TrialState::Failed;
        std::erase_if(m_experiment.warnings, [&](const Message& old) { return old.code == missing.code; });
        stop(ExperimentState::Failed, missing);
    }
    endTrial(trial, searcher.isAsha() ? TrialState::Failed : TrialState::Completed, missing);
}

void Search::note(const RunId& run, const Message& text) {
    m_surroundings.store.appendLog(run, {.time = m_surroundings.now(), .stream = LogStream::System, .note = text});
}

} // namespace thresher
