#include "gui/master/experiment/runs/exit_verdicts.h"

#include "common/config/sweeps.h"
#include "gui/master/checkpoints/trial_outputs.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace thresher {

void ExitVerdicts::onRunEnded(Trial& trial, const Run& run, Millis lasted, bool hadRivals) {
    const ExitRecord& exit = *run.exit;
    const TrialEngine::RunEnd end{.exit = exit,
                                  .lasted = lasted,
                                  .toldLength = m_specs.toldLengthOf(run),
                                  .isTrialClosed = trial.ending.has_value(),
                                  .hasSuccessor = m_live.contains(trial.id),
                                  .host = run.agent,
                                  // Which of several hosts was at fault cannot be told, so none is barred for it.
                                  .usableHosts =
                                      run.followers.empty() ? m_demands.usableHosts() : std::set<std::string>()};
    const auto verdict = trial.isVoid(run.id) ? std::nullopt : m_engine.onExit(trial, end, m_experiment.doubts());
    if (!verdict) {
        m_trialLife.refresh(trial);
        m_life.finishIfDone();
        return;
    }
    if (isClean(exit)) {
        warnIfPatternMatchedNothing(trial);
    }
    m_demands.onExit(exit, lasted);
    m_trialLife.apply(verdict->changes);
    switch (verdict->after) {
    case AfterRun::CarryOn:
        if (!end.hasSuccessor) {
            warnIfEndedUnsaved(trial, exit);
        }
        break;
    case AfterRun::Restart:
        trial.reason = {"trial.restarted", {{"count", trial.restarts}, {"cause", exit.cause}}};
        break;
    case AfterRun::Complete:
        if (m_scores.hasSkippedLostScores(trial, run)) {
            m_checkpoints.stopResumingFrom(run.checkpoint);
            trial.reason = {"restore.scored_anew"};
        } else {
            completeEarly(trial);
        }
        break;
    case AfterRun::Fail:
        m_trialLife.end(trial, TrialState::Failed, exit.cause);
        break;
    case AfterRun::Invalidate:
        trial.reason = exit.cause;
        break;
    }
    m_trialLife.refresh(trial);
    // Until now, all of its checkpoints were kept.
    if (run.hasEndedOffline() || hadRivals) {
        m_retention.cleanUp(trial.id);
    }
    actOnStreak(verdict->streak, run.agent, exit.cause);
    m_life.finishIfDone();
}

void ExitVerdicts::completeEarly(Trial& trial) {
    const SearcherConfig& searcher = m_engine.config().searcher;
    const bool hasTimeMetric = !searcher.timeMetric.empty();
    // With a question open, the trial's score comes with the answer.
    if (m_experiment->question || searcher.metric.empty()) {
        m_trialLife.end(trial, TrialState::Completed, {});
        return;
    }
    if (!trial.metric() || (hasTimeMetric && !m_experiment->hasSeenObjective)) {
        endWithoutObjective(trial);
        return;
    }
    Message reason;
    if (hasTimeMetric) {
        // A sweep has no full length, so each of its scripts ends before the top rung.
        if (searcher.timeMetric != sweepTimeMetric) {
            reason = {"trial.exited_before_time", {{"name", searcher.timeMetric}, {"limit", searcher.length}}};
        }
    } else if (searcher.judgesAtRungs()) {
        reason = {"trial.exited_early"};
        if (!trial.result) {
            m_experiment.warn({"experiment.ignores_operations"});
        }
    }
    m_trialLife.end(trial, TrialState::Completed, std::move(reason));
}

void ExitVerdicts::endWithoutObjective(Trial& trial) {
    const SearcherConfig& searcher = m_engine.config().searcher;
    const Message missing = m_scores.missingMetric("metric.never_reported",
                                                   trial.metric() ? searcher.timeMetric : searcher.metric, trial.id);
    if (!m_experiment->hasSeenObjective) {
        m_experiment.dropWarnings("metric.not_reported");
        const auto endedSo = [&](const Trial& other) { return other.reason.code == missing.code; };
        // Without rungs all trials may end so, and counting them each time would take quadratic time.
        if (searcher.judgesAtRungs() &&
            m_engine.isHopeless(std::ranges::count_if(std::views::values(m_trials.all()), endedSo) + 1)) {
            // So that the trial counts as failed, and not as cut off.
            trial.ending = TrialState::Failed;
            m_experiment.dropWarnings(missing.code);
            m_life.stop(ExperimentState::Failed, missing);
        } else {
            m_experiment.warn(missing);
        }
    }
    m_trialLife.end(trial, searcher.judgesAtRungs() ? TrialState::Failed : TrialState::Completed, missing);
}

void ExitVerdicts::actOnStreak(FailureStreak::Verdict verdict, const std::string& agent, const Message& cause) {
    if (verdict == FailureStreak::Verdict::None) {
        return;
    }
    const Json args{{"id", m_experiment->id}, {"count", FailureStreak::mostTrials}, {"cause", cause}};
    if (verdict == FailureStreak::Verdict::BarHost) {
        m_demands.bar(agent, {"host.barred", args});
    } else if (m_experiment->state == ExperimentState::Active && !m_trials.index().queue().empty()) {
        m_life.pauseItself({"experiment.paused_itself", args});
    }
}

/// With its result in, the trial does not run again, although a script may save its model only after that.
void ExitVerdicts::warnIfEndedUnsaved(Trial& trial, const ExitRecord& exit) {
    using enum ExitRecord::Outcome;
    const Checkpoint* newest = m_checkpoints.latest(trial.id);
    const bool wasCutShort = exit.outcome == Interrupted || exit.outcome == Lost || exit.is<exit_cause::Killed>();
    if (!trial.ending && trial.candidate.standing == Candidate::Standing::Finished && wasCutShort &&
        (newest == nullptr || newest->steps < trial.steps)) {
        trial.reason = {"trial.ended_unsaved", {{"trial", trial.id}}};
        m_experiment.warn(trial.reason);
    }
}

void ExitVerdicts::warnIfPatternMatchedNothing(const Trial& trial) {
    constexpr std::size_t mostNamed = 8;
    const std::string pattern = textIn(m_experiment->config, "checkpoint_pattern");
    if (pattern.empty() || m_checkpoints.lastSaved(trial.id) != nullptr) {
        return;
    }
    std::vector<api::OutputFile> files = listOutputs(m_checkpoints, {trial.id}).files;
    const auto match = std::ranges::find_if(files, [&](const auto& file) { return matchesPattern(file, pattern); });
    if (match != files.end()) {
        m_experiment.warn({"pattern.overwritten", {{"trial", trial.id}, {"pattern", pattern}, {"name", match->path}}});
        return;
    }
    std::ranges::stable_sort(files, std::greater{}, [](const api::OutputFile& file) { return file.stored.size; });
    std::vector<std::string> names;
    std::ranges::transform(files | std::views::take(mostNamed), std::back_inserter(names), &api::OutputFile::path);
    const Json args{{"trial", trial.id}, {"pattern", pattern}, {"names", names}};
    m_experiment.warn(names.empty() ? Message{"pattern.nothing_written", args} : Message{"pattern.no_match", args});
}

} // namespace thresher
