#include "agentd/away/lone_search.h"

#include "searcher/engine/questions.h"
#include "searcher/engine/retention.h"
#include "searcher/engine/run_outcome.h"
#include "searcher/engine/validations.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher::away {

void LoneSearch::catchUp() {
    const std::vector<RunId> present = m_machine.runs.ids();
    for (auto& [number, trial] : m_plan.trials) {
        for (HeldRun& run : trial.runs) {
            // Its command never arrived, or a power cut came before its folder was on disk.
            if (!run.isSettled && std::ranges::count(present, run.id) == 0) {
                run.hasEnded = run.isSettled = true;
                touch(trial);
            }
        }
        // One journal that cannot be read must not hold up the others.
        errorOf([&] { readJournals(trial, true); });
    }
}

void LoneSearch::onJournalGrew(const RunId& run) {
    if (awaits(run)) {
        readJournals(trialOf(run.trial), false);
    }
}

void LoneSearch::readJournals(HeldTrial& trial, bool mayBeKnown) {
    for (HeldRun& run : trial.runs) {
        while (!run.isSettled) {
            const JournalSlice slice = m_machine.runs.readJournal(run.id, run.position);
            if (slice.records.empty()) {
                return;
            }
            run.position = slice.end;
            for (const Bytes& bytes : slice.records) {
                const std::optional<Record> known = decodeRecord(bytes.view());
                if (!known) {
                    continue;
                }
                std::visit(
                    Overloaded{[&](const MetricsRecord& record) { takeValidations(trial, run, record); },
                               [&](const ResultRecord& record) { judge(trial, record.length, record.value); },
                               [&](const CheckpointRecord& record) { takeCheckpoint(trial, run, record, mayBeKnown); },
                               [&](const ExitRecord& exit) { takeExit(trial, run, exit); },
                               [&](const CheckpointStepRecord& record) { takeStep(trial, run, record); },
                               [&](const VacatedRecord& /*record*/) { run.hasLeftSlots = true; },
                               [&](const OutputsRecord& record) { trial.outputs = record.uuid; },
                               [&](const NoisyObjectiveRecord& /*record*/) { scoreByMean(trial); },
                               [&](const QuestionRecord& record) { takeQuestion(trial, record.question); },
                               [&](const ObjectiveRecord& record) { trial.objective = record; },
                               [&](const WrongArgumentRecord& record) { takeWrongArgument(trial, record.cause); },
                               [&](const StallRecord& stall) {
                                   if (stall.seconds > 0 && !mayBeKnown) {
                                       notify(Notice::Event::Stalled,
                                              {"notice.stalled", {{"trial", trial.id}, {"seconds", stall.seconds}}});
                                   }
                               },
                               [](const auto& /*forTheMaster*/) {}},
                    *known);
            }
        }
    }
}

void LoneSearch::takeValidations(HeldTrial& trial, HeldRun& run, const MetricsRecord& record) {
    const SearcherConfig& searcher = m_config.searcher;
    for (const auto& [step, value, length, mayReplace] : validationsIn(record, searcher)) {
        if (trial.track.isRepeat(step, run.resumeStep)) {
            continue;
        }
        const bool replaces = mayReplace && trial.track.lastStep == step;
        if (replaces) {
            trial.track.dropLast();
            trial.best = trial.track.settledBest;
        }
        run.scoredStep = step;
        run.score = value;
        noteMetric(trial, value);
        trial.track.add(step, value, searcher);
        std::vector<SavedCheckpoint*> saved;
        for (SavedCheckpoint& checkpoint : trial.checkpoints) {
            if (checkpoint.steps == step && checkpoint.mayBeScored &&
                (!checkpoint.score || (replaces && checkpoint.run == run.id))) {
                checkpoint.score = value;
            }
            if (checkpoint.uuid == run.checkpoint || checkpoint.run == run.id) {
                saved.push_back(&checkpoint);
            }
        }
        for (SavedCheckpoint* neighbour : trial.track.neighboursOf(step, value, saved)) {
            widen(neighbour->nearby, value);
        }
        m_plan.terms.hasSeenObjective = m_plan.terms.hasSeenObjective || searcher.timeMetric.empty();
        if (length) {
            judge(trial, *length, value);
        }
    }
}

void LoneSearch::scoreByMean(HeldTrial& trial) {
    if (m_config.searcher.isScoringOpen && !trial.isClosed) {
        m_config.searcher.scoring = SearcherConfig::Scoring::Mean;
        m_plan.terms.spec.config["searcher"]["score"] = "mean";
        m_hasNewTerms = true;
        touch(trial);
    }
}

void LoneSearch::takeQuestion(HeldTrial& trial, const RunQuestion& question) {
    const bool hasCompletedTrial = std::ranges::any_of(std::views::values(m_plan.candidates), [](const Candidate& one) {
        return one.standing == Candidate::Standing::Finished || one.outcome;
    });
    if (trial.isClosed || trial.steering.stop == Directive::Stop::Kill ||
        !holdsUp(question, m_config.searcher, hasCompletedTrial)) {
        return;
    }
    m_plan.terms.hasQuestion = m_hasNewTerms = true;
    std::ranges::copy(std::views::keys(m_plan.trials), std::inserter(m_toSteer, m_toSteer.end()));
    touch(trial);
    giveUp(askingOf(question, m_plan.terms.spec.experiment));
}

void LoneSearch::takeWrongArgument(HeldTrial& trial, const Message& cause) {
    trial.isClosed = true;
    trial.steering.stop = std::max(trial.steering.stop, Directive::Stop::End);
    m_toSteer.insert(trial.candidate.number);
    touch(trial);
    giveUp(cause);
}

std::optional<double> LoneSearch::scoreOf(const HeldTrial& trial) const {
    const auto score = trial.track.score(m_config.searcher);
    return score ? score : trial.best;
}

TrialRank LoneSearch::rankOf(const HeldTrial& trial) const {
    const bool hasCompleted = trial.candidate.standing == Candidate::Standing::Finished || trial.candidate.outcome;
    return TrialRank::of(reachOf(m_searcher, trial.candidate, hasCompleted, scoreOf(trial)), scoreOf(trial),
                         m_config.searcher.smallerIsBetter);
}

void LoneSearch::noteMetric(HeldTrial& trial, double value) const {
    for (std::optional<double>* best : {&trial.best, &m_plan.allowance.best}) {
        if (m_config.searcher.rankKey(value) < m_config.searcher.rankKey(best->value_or(NAN))) {
            *best = value;
        }
    }
}

void LoneSearch::takeCheckpoint(HeldTrial& trial, const HeldRun& run, const CheckpointRecord& record, bool mayBeKnown) {
    if (trial.deletedCheckpoints.contains(record.uuid) ||
        std::ranges::count(trial.checkpoints, record.uuid, &SavedCheckpoint::uuid) > 0) {
        return;
    }
    // Its score may lie in a part of the journal that is gone, or before the last validation.
    const bool isFirst = m_followedThrough.insert(run.id).second;
    const bool mayHaveScore = run.scoredStep ? run.scoredStep > record.steps : isFirst && !run.isOwn;
    const bool isScored = record.mayBeScored && run.scoredStep == record.steps;
    trial.checkpoints.push_back(
        {record.uuid, record.steps, m_config.sharedFolder, isScored ? std::optional(run.score) : std::nullopt,
         mayBeKnown || mayHaveScore || record.isOutputFolder, std::exchange(trial.track.sinceSave, {}),
         sizeOf(record.files), record.mayBeScored, record.isResumable, run.id});
    tellBucket(wire::BucketOrder::Kind::Store, record.uuid);
    touch(trial);
    cleanUp(trial);
}

void LoneSearch::takeStep(HeldTrial& trial, const HeldRun& run, const CheckpointStepRecord& record) {
    const auto checkpoint = std::ranges::find(trial.checkpoints, record.uuid, &SavedCheckpoint::uuid);
    if (checkpoint != trial.checkpoints.end()) {
        checkpoint->steps = record.steps;
        checkpoint->mayBeScored = true;
        checkpoint->score = run.scoredStep == record.steps ? std::optional(run.score) : std::nullopt;
        touch(trial);
    }
}

void LoneSearch::takeExit(HeldTrial& trial, HeldRun& run, const ExitRecord& exit) {
    run.hasEnded = run.isSettled = true;
    run.lasted = exit.time - run.started;
    trial.objective.hasRivals = false;
    m_owesNotice = true;
    touch(trial);
    if (trial.isClosed || (awaitsStartOver() && isClean(exit))) {
        return;
    }
    if (trial.candidate.isOpen() || isClean(exit)) {
        noteFailure(trial, exit, run.lasted);
    }
    const RunContext context{trial.candidate.standing, m_config.maxRestarts - trial.restarts, trial.lostInARow,
                             &run != &trial.runs.back(), wasKilled(exit),
                             // Only the master knows how long it was told to train, and it has the last word.
                             run.revision < m_plan.terms.course.revision && !trial.candidate.results.empty()};
    trial.lostInARow = exit.outcome == ExitRecord::Outcome::Lost ? trial.lostInARow + 1 : 0;
    const AfterRun after = judgeExit(exit.outcome, context);
    trial.restarts += after == AfterRun::Restart ? 1 : 0;
    trial.isClosed = after != AfterRun::CarryOn && after != AfterRun::Restart;
    if (trial.isClosed) {
        const TrialNumber number = trial.candidate.number;
        follow(after == AfterRun::Invalidate
                   ? m_searcher.invalidate(number)
                   : m_searcher.withdraw(number, after == AfterRun::Complete ? scoreOf(trial) : std::nullopt));
    }
    // What could not start here may start elsewhere, from its checkpoint.
    if (exit.outcome != ExitRecord::Outcome::CannotStart) {
        cleanUp(trial);
    }
    if (after == AfterRun::Complete && m_config.searcher.isAsha() && !m_plan.terms.hasSeenObjective &&
        ++m_endedWithoutObjective >= mostTrialsWithoutObjective) {
        giveUp({"metric.never_reported", {{"name", m_config.searcher.metric}}});
    }
}

void LoneSearch::judge(HeldTrial& trial, std::int64_t length, double value) {
    noteMetric(trial, value);
    m_plan.terms.hasSeenObjective = true;
    if (!trial.isClosed && !awaitsStartOver()) {
        follow(m_searcher.report(trial.candidate.number, length, trial.track.atRung(value, m_config.searcher)));
    }
}

/// The best and newest of a part are among those of the whole, so this keeps all that the master would.
void LoneSearch::cleanUp(const HeldTrial& trial) {
    if (m_plan.terms.hasQuestion) {
        return;
    }
    std::vector<StoredCheckpoint> stored;
    CheckpointOwners owners;
    const auto collect = [&](const HeldTrial& one) {
        const bool mayResume = one.isRunning() || one.candidate.isOpen();
        owners[one.id] = {.rank = rankOf(one), .isOpen = mayResume, .track = one.isRunning() ? &one.track : nullptr};
        // A question may yet come, or an answer has come by which only the master can score this run.
        const bool keepsAll = one.objective.hasRivals || one.objective.predates(m_config.searcher.metric);
        for (const SavedCheckpoint& checkpoint : one.checkpoints) {
            const bool isStart = one.isRunning() && one.runs.back().checkpoint == checkpoint.uuid;
            stored.push_back(
                {checkpoint.uuid, one.id, checkpoint.score,
                 keepsAll || checkpoint.isKept || isStart || (mayResume && &checkpoint == one.resumePoint()),
                 checkpoint.nearby, checkpoint.steps, checkpoint.size});
        }
    };
    if (m_config.retention.experimentBest > 0) {
        std::ranges::for_each(std::views::values(m_plan.trials), collect);
    } else {
        collect(trial);
    }
    for (const std::string& uuid : expendableCheckpoints(stored, m_config, owners, m_plan.terms.isDirectionInDoubt)) {
        HeldTrial& owner = trialOf(std::ranges::find(stored, uuid, &StoredCheckpoint::uuid)->trial);
        const auto checkpoint = std::ranges::find(owner.checkpoints, uuid, &SavedCheckpoint::uuid);
        m_toDelete.push_back(*checkpoint);
        owner.checkpoints.erase(checkpoint);
        owner.deletedCheckpoints.insert(uuid);
        touch(owner);
    }
}

} // namespace thresher::away
