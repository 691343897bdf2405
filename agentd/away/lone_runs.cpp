#include "agentd/away/lone_runs.h"

#include "common/base/invariant.h"
#include "searcher/engine/budget.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

void LoneRuns::stopAtLimit() {
    if (m_plan.terms.course.isClosed) {
        return;
    }
    m_index.update();
    const Budget budget{m_plan.terms.deadline, m_plan.allowance.slotMillis};
    const Millis now = m_machine.clock.wallTime();
    m_hasSpentBudget = m_hasSpentBudget || budget.spent(now, m_index.slotMillis(now)).has_value();
    // A last value or a mean may leave the target again. The next master would then go on, so this agent does too.
    const bool isAtLimit = m_hasSpentBudget || m_index.hasMetTarget();
    if (std::exchange(m_isAtLimit, isAtLimit) != isAtLimit) {
        m_trials.markAllToSteer();
    }
}

Job LoneRuns::job(const std::string& host, std::size_t mostWaiting) {
    m_index.update();
    const ExperimentConfig& config = m_engine.config();
    Job job{.id = m_plan.terms.spec.experiment,
            .slotsPerTrial = config.slotsPerTrial,
            .priority = config.priority,
            .weight = config.weight,
            .maxRuns = m_plan.allowance.runs,
            .lastTurn = m_lastTurn};
    for (const TrialNumber number : m_index.unsettled()) {
        if (const HeldTrial& trial = m_plan.trials.at(number); trial.isRunning() && !trial.runs.back().hasLeftSlots) {
            job.running.push_back({.trial = trial.id, .allocation = {{host, trial.runs.back().slots}}});
        }
    }
    std::set<std::pair<std::int64_t, TrialId>> ready;
    const auto canStart = [&](const auto& queued) { return !m_unstartable.contains(queued.second); };
    std::ranges::copy(m_index.ready() | std::views::filter(canStart) | std::views::take(mostWaiting),
                      std::inserter(ready, ready.end()));
    // Lots go after all trials that have begun.
    const auto mayBegin = [&](const Lot& lot) { return m_trials.mayBegin(lot.number); };
    for (const Lot& lot :
         std::views::values(m_plan.lots) | std::views::filter(mayBegin) | std::views::take(mostWaiting)) {
        ready.emplace(INT64_MAX, lot.id);
    }
    if (job.maxRuns > 0 && !m_isAtLimit && !m_plan.terms.awaits && !m_backOff.isWaiting(m_machine.clock.steadyTime()) &&
        m_machine.files.hasSnapshot(m_plan.terms.spec.snapshot)) {
        const Demand demand{.slots = config.slotsPerTrial, .agent = host, .bytes = m_plan.allowance.checkpointBytes};
        for (const auto& [key, id] : ready | std::views::take(mostWaiting)) {
            job.waiting.emplace_back(id, demand);
        }
    }
    return job;
}

bool LoneRuns::isIdle(const Job& job) const {
    return job.running.empty() && job.waiting.empty() && !m_backOff.isWaiting(m_machine.clock.steadyTime()) &&
           std::ranges::none_of(m_index.unsettled(),
                                [&](TrialNumber number) { return m_plan.trials.at(number).isRunning(); });
}

void LoneRuns::prepare(TrialId id, std::vector<int> slots, std::vector<std::string> gpus) {
    HeldTrial& trial = m_trials.begin(id);
    invariant(!trial.isRunning(), "a trial has one live run at a time");
    TrialEngine::Start start{trial.grant, std::move(slots), std::move(gpus), m_machine.clock.wallTime(),
                             m_plan.terms.spec.checkpoint};
    if (const SavedCheckpoint* own = trial.resumePoint()) {
        start.checkpoint = own->uuid;
        start.resumeStep = own->steps;
    } else {
        trial.outputs.clear();
    }
    auto [core, changes] = m_engine.onStart(trial, std::move(start));
    m_trials.apply(changes);
    HeldRun& run = trial.runs.emplace_back(HeldRun{std::move(core)});
    run.isOwn = true;
    run.toldLength = m_engine.config().searcher.length;
    trial.steering = {};
    m_trials.markChanged(trial);
}

void LoneRuns::launch(TrialId id, std::int64_t turn, Bytes planEntry) {
    const HeldTrial& trial = m_trials.at(id);
    const HeldRun& run = trial.runs.back();
    RunSpec spec = m_plan.terms.spec;
    describeRun(spec, run);
    spec.hparams = m_engine.searcher().hyperparameters(trial.candidate.number);
    spec.seed = m_engine.seedOf(trial.candidate.number, m_plan.terms.trialSeed);
    spec.outputs = trial.outputs;
    spec.number = trial.candidate.number;
    spec.planEntry = std::move(planEntry);
    std::ranges::transform(trial.checkpoints, std::back_inserter(spec.keptCheckpoints), &SavedCheckpoint::uuid);
    if (run.resumeStep) {
        spec.resumeFolder = trial.resumePoint()->sharedFolder;
    }
    try {
        m_machine.launcher.launch(spec, directiveFor(trial));
        m_lastTurn = turn;
        m_backOff = {};
    } catch (const Declined& declined) {
        retract(id);
        // The machine's report says when slots are back, so the shortest pause is enough for those.
        if (declined.reason() != wire::RunGone::Reason::HostTrouble) {
            m_backOff = {};
        }
        m_backOff.onDeclined(m_machine.clock.steadyTime());
    } catch (const std::exception& error) {
        retract(id);
        m_unstartable.insert(id);
        if (m_engine.onCannotStart(id, messageOf(error)) != FailureStreak::Verdict::None) {
            m_notices.giveUp(messageOf(error));
        }
    }
}

void LoneRuns::retract(TrialId id) {
    HeldTrial& trial = m_trials.at(id);
    trial.runs.pop_back();
    m_trials.markChanged(trial);
}

void LoneRuns::steer() {
    for (const TrialNumber number : m_trials.takeToSteer()) {
        if (const HeldTrial& trial = m_plan.trials.at(number); trial.isRunning()) {
            m_machine.runs.steer(trial.runs.back().id, directiveFor(trial));
        }
    }
}

Directive LoneRuns::directiveFor(const HeldTrial& trial) const {
    StopCauses causes;
    causes.add(StopCause::SearchPaused, m_isAtLimit).add(StopCause::Question, m_plan.terms.hasQuestion);
    return m_engine.directiveFor(trial, causes, m_plan.allowance.best, trial.steering);
}

} // namespace thresher::away
