#include "agentd/away/lone_journals.h"

#include "agentd/runs/journal_mending.h"
#include "common/os/log.h"
#include "searcher/engine/checkpoint_scores.h"
#include "searcher/engine/questions.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

void LoneJournals::catchUp() {
    for (auto& [number, trial] : m_plan.trials) {
        for (HeldRun& run : trial.runs) {
            // The order to start the run never arrived, or a power cut came before its folder was on disk.
            if (!run.isSettled() && !m_machine.runs.has(run.id)) {
                run.phase = HeldRun::Phase::Settled;
                m_trials.markChanged(trial);
            }
        }
        // One journal that cannot be read must not hold up the others.
        logIfFails("Reading a journal", [&] { read(trial, true); });
    }
}

void LoneJournals::onJournalGrew(const RunId& run) {
    if (const HeldRun* held = m_trials.findRun(run); held != nullptr && !held->isSettled()) {
        read(m_trials.at(run.trial), false);
    }
}

void LoneJournals::read(HeldTrial& trial, bool mayBeKnown) {
    for (HeldRun& run : trial.runs) {
        while (!run.isSettled()) {
            const JournalSlice slice = readMendedJournal(m_machine, run.id, run.position);
            if (slice.records.empty()) {
                return;
            }
            run.position = slice.end;
            for (const Bytes& bytes : slice.records) {
                if (const std::optional<Record> record = decodeRecord(bytes.view())) {
                    onRecord(trial, run, *record, mayBeKnown || slice.isDamaged);
                }
            }
        }
    }
}

void LoneJournals::onRecord(HeldTrial& trial, HeldRun& run, const Record& record, bool mayBeKnown) {
    std::visit(Overloaded{[&](const MetricsRecord& metrics) { onMetrics(trial, run, metrics); },
                          [&](const ResultRecord& result) { onResult(trial, result); },
                          [&](const CheckpointRecord& saved) { m_checkpoints.onSaved(trial, run, saved, mayBeKnown); },
                          [&](const CheckpointStepRecord& step) { m_checkpoints.onStepCorrected(trial, run, step); },
                          [&](const DamagedCheckpointRecord& damaged) { m_checkpoints.onDamaged(trial, damaged.uuid); },
                          [&](const ExitRecord& exit) { onExit(trial, run, exit); },
                          [&](const VacatedRecord& /*vacated*/) { run.hasLeftSlots = true; },
                          [&](const OutputsRecord& outputs) {
                              trial.outputs = outputs.facts.media.empty() ? outputs.uuid : trial.outputs;
                          },
                          [&](const NoisyObjectiveRecord& /*noisy*/) { onNoisyObjective(trial); },
                          [&](const QuestionRecord& asked) { onQuestion(trial, asked.question); },
                          [&](const ObjectiveRecord& objective) { trial.objective = objective; },
                          [&](const WrongArgumentRecord& wrong) { onWrongArgument(trial, wrong.cause); },
                          [&](const StallRecord& stall) {
                              if (stall.seconds > 0 && !mayBeKnown) {
                                  m_notices.notify(Notice::Event::Stalled, stallNotice(trial.id, stall));
                              }
                          },
                          [](const auto& /*forTheMaster*/) {}},
               record);
}

void LoneJournals::onMetrics(HeldTrial& trial, HeldRun& run, const MetricsRecord& record) {
    const SearcherConfig& searcher = m_engine.config().searcher;
    m_plan.terms.hasSeenObjective = m_plan.terms.hasSeenObjective || canBeJudged(record, searcher);
    for (const Validation& reported : validationsIn(record, searcher)) {
        const std::optional<Validation> validation = m_engine.onValidation(trial, run, reported);
        if (!validation) {
            continue;
        }
        if (validation->replaces) {
            trial.best = trial.track.settledBest;
        }
        run.scoredStep = validation->step;
        run.score = validation->value;
        keepBetter(trial.best, validation->value, searcher);
        keepBetter(m_plan.allowance.best, validation->value, searcher);
        std::vector<SavedCheckpoint*> saved;
        saved.reserve(trial.checkpoints.size());
        for (SavedCheckpoint& checkpoint : trial.checkpoints) {
            saved.push_back(&checkpoint);
        }
        scoreCheckpoints(std::move(saved), run, *validation, trial.track);
        if (validation->length) {
            judge(trial, *validation->length, validation->value);
        }
    }
}

void LoneJournals::onResult(HeldTrial& trial, const ResultRecord& result) {
    m_engine.keepResult(trial, result.value);
    if (!trial.best && trial.result) {
        keepBetter(m_plan.allowance.best, *trial.result, m_engine.config().searcher);
    }
    m_plan.terms.hasSeenObjective = true;
    judge(trial, result.length, result.value);
}

void LoneJournals::judge(HeldTrial& trial, std::int64_t length, double value) {
    if (!trial.isClosed) {
        m_trials.apply(m_engine.onResult(trial, length, value, m_plan.terms.doubts()));
    }
}

void LoneJournals::onNoisyObjective(HeldTrial& trial) {
    if (!trial.isClosed && m_engine.onNoisyObjective(m_plan.terms.spec.config)) {
        m_trials.markTermsChanged();
        m_trials.markChanged(trial);
    }
}

void LoneJournals::onQuestion(HeldTrial& trial, const RunQuestion& question) {
    const bool hasCompletedTrial = std::ranges::any_of(std::views::values(m_plan.candidates), hasCompleted);
    if (trial.isClosed || trial.steering.stop == Directive::Stop::Kill ||
        !holdsUp(question, m_engine.config().searcher, hasCompletedTrial)) {
        return;
    }
    m_plan.terms.hasQuestion = true;
    m_trials.markTermsChanged();
    m_trials.markAllToSteer();
    m_trials.markChanged(trial);
    m_notices.giveUp(askingOf(question, m_plan.terms.spec.experiment));
}

void LoneJournals::onWrongArgument(HeldTrial& trial, const Message& cause) {
    trial.isClosed = true;
    trial.steering.stop = std::max(trial.steering.stop, Directive::Stop::End);
    m_trials.markToSteer(trial);
    m_trials.markChanged(trial);
    m_notices.giveUp(cause);
}

/// The checkpoint leaves the plan, so that it pushes no sound one out, and stays on the disk.
void LoneJournals::onDamagedStart(HeldTrial& trial, const HeldRun& run, const Message& cause) {
    if (!run.resumeStep) {
        // It is the warm start, which all trials share.
        m_notices.giveUp(cause);
    }
    std::erase_if(trial.checkpoints, [&](const SavedCheckpoint& one) { return one.uuid == run.checkpoint; });
    // The master may know of another copy, or of an earlier checkpoint, so the trial does not start over here.
    trial.isClosed = trial.isClosed || trial.resumePoint() == nullptr;
}

void LoneJournals::onExit(HeldTrial& trial, HeldRun& run, const ExitRecord& exit) {
    run.phase = HeldRun::Phase::Settled;
    run.lasted = exit.time - run.started;
    trial.objective.hasRivals = false;
    m_notices.onRunEnded();
    m_trials.markChanged(trial);
    if (exit.is<exit_cause::DamagedStart>()) {
        onDamagedStart(trial, run, exit.cause);
    }
    const TrialEngine::RunEnd end{.exit = exit,
                                  .lasted = run.lasted,
                                  .toldLength = run.toldLength.value_or(m_engine.config().searcher.length),
                                  .isTrialClosed = trial.isClosed,
                                  .hasSuccessor = &run != &trial.runs.back()};
    const auto verdict = m_engine.onExit(trial, end, m_plan.terms.doubts());
    if (!verdict || trial.isClosed) {
        return;
    }
    if (verdict->streak != FailureStreak::Verdict::None) {
        m_notices.giveUp(exit.cause);
    }
    const AfterRun after = verdict->after;
    trial.hasSucceeded = after == AfterRun::Complete || (after == AfterRun::CarryOn && isClean(exit) &&
                                                         trial.candidate.standing == Candidate::Standing::Finished);
    // Closed first, so that the trial's own candidate stays as its results have left it.
    trial.isClosed = after != AfterRun::CarryOn && after != AfterRun::Restart;
    m_trials.apply(verdict->changes);
    if (after == AfterRun::Complete || after == AfterRun::Fail) {
        const std::optional<double> outcome = outcomeOf(after == AfterRun::Fail, m_trials.scoreOf(trial));
        m_trials.apply(m_engine.searcher().withdraw(trial.candidate.number, outcome));
    }
    // What could not start here may start elsewhere, from its checkpoint.
    if (exit.outcome != ExitRecord::Outcome::CannotStart) {
        m_checkpoints.cleanUp(trial);
    }
    if (after == AfterRun::Complete && !m_plan.terms.hasSeenObjective &&
        m_engine.isHopeless(++m_endedWithoutObjective)) {
        m_notices.giveUp({"metric.never_reported", {{"name", m_engine.config().searcher.metric}}});
    }
}

} // namespace thresher::away
