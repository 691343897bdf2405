#include "gui/master/experiment/search.h"

#include "gui/master/store/store.h"
#include "searcher/engine/run_outcome.h"
#include "searcher/engine/validations.h"

#include <algorithm>

namespace thresher {

using Standing = Candidate::Standing;

void Search::callOff(TrialId id, const Message& cause) {
    endRun(m_trials.at(id), {m_surroundings.now(),
                             ExitRecord::Outcome::Interrupted,
                             {"run.called_off", {{"cause", cause}}},
                             exit_cause::CalledOff{}});
}

void Search::receive(const std::string& agent, const wire::RunGone& gone) {
    if (!isLiveOn(gone.run, agent)) {
        return;
    }
    using enum ExitRecord::Outcome;
    const Run& run = m_live.at(gone.run.trial).run;
    const auto parts = run.parts();
    bool isNoFault =
        gone.isDeclined() || (!gone.cause && std::ranges::find(parts, agent, &RunPart::agent)->position == 0);
    if (gone.reason == wire::RunGone::Reason::BadCheckpoint) {
        m_checkpoints.markDamaged(run.checkpoint, agent);
        // There is another copy, or an earlier checkpoint, or the start. A warm start has none to fall back on.
        const Checkpoint* next = startingPoint(gone.run.trial);
        isNoFault = next == nullptr || !next->isDamaged;
    }
    if (gone.reason == wire::RunGone::Reason::HostTrouble) {
        Setback& setback = m_setbacks[agent];
        setback.cause = gone.cause;
        setback.pause = std::min<Millis>(2 * setback.pause, 300'000);
        setback.until = m_surroundings.now() + setback.pause;
    }
    ExitRecord exit{m_surroundings.now(), CannotStart, gone.cause};
    if (isNoFault) {
        exit = {exit.time, Interrupted, {"run.called_off", {{"cause", gone.cause}}}, exit_cause::CalledOff{}};
    } else if (!gone.cause) {
        exit = {exit.time, Lost, {"run.gone", {{"agent", agent}}}};
    }
    endPart(m_trials.at(gone.run.trial), agent, exit);
}

void Search::pauseIfWarmStartIsLost() {
    const Checkpoint* source = m_checkpoints.find(m_experiment.warmStart);
    if (source != nullptr && source->isDeleted && isSearching()) {
        m_experiment.reason = {"experiment.warm_start_lost", {{"uuid", std::exchange(m_experiment.warmStart, {})}}};
        warn(m_experiment.reason);
        setState(ExperimentState::Paused);
    }
}

void Search::giveUpRuns(const std::string& agent) {
    for (auto& [id, trial] : m_trials) {
        if (trial.holder == agent) {
            // Its next run gets a new grant, even from an agent of the same name.
            trial.holder.clear();
            refresh(trial);
        }
        const auto live = m_live.find(id);
        const bool isThere =
            live != m_live.end() && std::ranges::count(live->second.run.parts(), agent, &RunPart::agent) > 0;
        for (auto left = isThere ? live->second.successors.size() + 1 : 0; left > 0; --left) {
            endPart(trial, agent,
                    {m_surroundings.now(), ExitRecord::Outcome::Interrupted, {"run.given_up", {{"agent", agent}}}});
        }
    }
    m_custody.onDisconnected(agent, true);
    followCustody();
}

/// The chief's exit is the run's, unless another host has failed first. The run ends, and its slots are free, only when
/// every host has ended.
void Search::endPart(Trial& trial, const std::string& agent, ExitRecord exit, bool tellsAgent) {
    LiveRun& live = m_live.at(trial.id);
    Run& run = live.run;
    if (tellsAgent) {
        m_surroundings.send(agent, wire::ForgetRun{run.id});
    }
    live.liveLines.erase(agent);
    run.hasChiefEnded = run.hasChiefEnded || agent == run.agent;
    for (RunPart& follower : run.followers) {
        follower.hasEnded = follower.hasEnded || follower.agent == agent;
    }
    if (exit.outcome == ExitRecord::Outcome::CannotStart && agent != localAgentName) {
        const bool lacksTrainer = exit.is<exit_cause::TrainerMissing>();
        const Message hint = lacksTrainer ? Message{"agent.install_hint", {{"agent", agent}}} : Message{};
        exit.cause = {"run.cannot_start_on", {{"agent", agent}, {"cause", exit.cause}, {"hint", hint}}};
    } else if (agent != run.agent && !isClean(exit)) {
        note(run.id, {"host.state", {{"agent", agent}, {"state", exit.cause}}});
    }
    if (!run.decidingExit && (agent == run.agent || !isClean(exit))) {
        run.decidingExit = std::move(exit);
    }
    if (activeParts(run).empty()) {
        endRun(trial, ExitRecord(*run.decidingExit));
    } else {
        m_surroundings.store.save(run);
        refresh(trial);
    }
}

void Search::endRun(Trial& trial, const ExitRecord& exit) {
    LiveRun ended = std::move(m_live.extract(trial.id).mapped());
    Run& run = ended.run;
    if (!ended.successors.empty()) {
        LiveRun& next = m_live[trial.id] = {.run = ended.successors.front(),
                                            .eviction = ended.eviction,
                                            .successors = {ended.successors.begin() + 1, ended.successors.end()}};
        next.directive = directiveFor(trial);
        restate(next, run.agent);
    }
    run.exit = exit;
    run.decidingExit.reset();
    run.meeting.reset();
    const bool hadRivals = std::exchange(trial.objective.hasRivals, false);
    m_surroundings.store.save(run);
    m_surroundings.store.metrics().mergeTails(run.id);
    note(run.id, exit.cause);
    if (!ended.successors.empty()) {
        noteOfflineStart(ended.successors.front());
    }
    const Millis lasted = (run.hasEndedOffline ? exit.time : run.vacated.value_or(m_surroundings.now())) - run.started;
    if (!run.isStaging) {
        m_experiment.slotMillis += std::max<Millis>(0, lasted) * std::max(1, config().slotsPerTrial);
        m_isSpendingUnsaved = true;
    }
    if (m_experiment.isTest && !exit.is<exit_cause::CalledOff>()) {
        endTestRun(trial, run);
        return;
    }
    if (trial.isVoid(run.id) || (awaitsStartOver() && isClean(exit))) {
        refresh(trial);
        finishIfDone();
        return;
    }
    if (isClean(exit)) {
        warnIfPatternMatchedNothing(trial);
    }
    const bool counts = !trial.ending && trial.candidate.isOpen();
    // Which of several hosts was at fault cannot be told, so none is barred for it.
    const auto others = run.followers.empty() ? m_usableHosts : std::set<std::string>();
    if (const auto* full = std::get_if<exit_cause::DiskFull>(&exit.kind)) {
        m_lackedBytes = std::max(m_lackedBytes, full->neededBytes);
    }
    const auto verdict = counts || isClean(exit) ? m_streak.add(trial.id, run.agent, exit, lasted, others)
                                                 : FailureStreak::Verdict::None;
    if (isClean(exit)) {
        m_usualRunTime = m_usualRunTime == 0 ? lasted : (m_usualRunTime + lasted) / 2;
    }

    const RunContext context{trial.candidate.standing, config().maxRestarts - trial.restarts,
                             trial.lostInARow,         !ended.successors.empty(),
                             wasKilled(exit),          hasOutgrown(trial, run)};
    trial.lostInARow = exit.outcome == ExitRecord::Outcome::Lost ? trial.lostInARow + 1 : 0;
    // What is missing on one server may be there on the next.
    const bool triesElsewhere =
        exit.outcome == ExitRecord::Outcome::CannotStart &&
        (verdict == FailureStreak::Verdict::BarHost || m_streak.hostsRuledOut(trial.id, others).contains(run.agent));
    switch (trial.ending || triesElsewhere ? AfterRun::CarryOn : judgeExit(exit.outcome, context)) {
    case AfterRun::CarryOn:
        if (!context.hasSuccessor) {
            warnIfEndedUnsaved(trial, exit);
        }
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
    if (run.hasEndedOffline || hadRivals) {
        cleanUp(trial.id);
    }
    actOnStreak(verdict, run.agent, exit.cause);
    finishIfDone();
}

bool Search::hasOutgrown(const Trial& trial, const Run& run) const {
    if (run.revision == m_experiment.course.revision) {
        return false;
    }
    const std::int64_t told = ExperimentConfig::from(m_experiment.revision(run.revision).config).searcher.length;
    return told < config().searcher.length &&
           (!config().searcher.isAsha() || m_searcher.judged(trial.candidate.number) >= told);
}

void Search::actOnStreak(FailureStreak::Verdict verdict, const std::string& agent, const Message& cause) {
    const Json args{{"id", m_experiment.id}, {"count", FailureStreak::mostTrials}, {"cause", cause}};
    if (verdict == FailureStreak::Verdict::BarHost) {
        m_experiment.barredHosts[agent] = {"host.barred", args};
        m_usableHosts.erase(agent);
        m_experimentChanged = true;
    } else if (verdict == FailureStreak::Verdict::Pause && m_experiment.state == ExperimentState::Active &&
               !m_queue.empty()) {
        m_experiment.reason = {"experiment.paused_itself", args};
        notify(Notice::Event::Failed, m_experiment.reason);
        setState(ExperimentState::Paused);
    }
}

/// With its result in, the trial does not run again, although a script may save its model only after that.
void Search::warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit) {
    using enum ExitRecord::Outcome;
    const Checkpoint* newest = m_checkpoints.latest(trial.id);
    const bool wasCutShort = exit.outcome == Interrupted || exit.outcome == Lost || wasKilled(exit);
    if (!trial.ending && trial.candidate.standing == Standing::Finished && wasCutShort &&
        (newest == nullptr || newest->steps < trial.steps)) {
        trial.reason = {"trial.ended_unsaved", {{"trial", trial.id}}};
        warn(trial.reason);
    }
}

/// The script exited with status 0 although the searcher had not finished with it.
void Search::completeEarly(Trial& trial) {
    const SearcherConfig& searcher = config().searcher;
    if (m_experiment.question) {
        // Its score comes with the answer.
        endTrial(trial, TrialState::Completed, {});
        return;
    }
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
    const auto endedSo = [&](const auto& entry) { return entry.second.reason.code == missing.code; };
    if (searcher.isAsha() && !m_experiment.hasSeenObjective &&
        std::ranges::count_if(m_trials, endedSo) + 1 >= mostTrialsWithoutObjective) {
        trial.ending = TrialState::Failed;
        std::erase_if(m_experiment.warnings, [&](const Message& old) { return old.code == missing.code; });
        stop(ExperimentState::Failed, missing);
    }
    endTrial(trial, searcher.isAsha() ? TrialState::Failed : TrialState::Completed, missing);
}

} // namespace thresher
