#include "agentd/away/lone_runs.h"

#include "common/base/invariant.h"
#include "searcher/engine/budget.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher::away {

void LoneRuns::stopAtLimit() {
    if (m_plan.terms.course.isClosed) {
        return;
    }
    m_hasSpentBudget = m_hasSpentBudget || isOverBudget();
    // A last value or a mean may leave the target again. The next master would then go on, so this agent does too.
    const bool isAtLimit = m_hasSpentBudget || hasMetTarget();
    if (std::exchange(m_isAtLimit, isAtLimit) != isAtLimit) {
        m_trials.markAllToSteer();
    }
}

bool LoneRuns::isOverBudget() const {
    const Budget budget{m_plan.terms.deadline, m_plan.allowance.slotMillis};
    const Millis now = m_machine.clock.wallTime();
    Millis used = 0;
    if (budget.slotMillis) {
        for (const auto& [number, trial] : m_plan.trials) {
            for (const HeldRun& run : trial.runs) {
                used += slotMillisOf(m_engine.config(), run.hasEnded() ? run.lasted : now - run.started);
            }
        }
    }
    return budget.spent(now, used).has_value();
}

bool LoneRuns::hasMetTarget() const {
    const SearcherConfig& searcher = m_engine.config().searcher;
    if (!searcher.target) {
        return false;
    }
    if (searcher.repeats == 1) {
        return std::ranges::any_of(std::views::values(m_plan.trials), [&](const HeldTrial& trial) {
            return trial.candidate.standing != Candidate::Standing::Invalid &&
                   searcher.meetsTarget(m_trials.scoreOf(trial).value_or(NAN));
        });
    }
    // A setting's seeds leave the plan as they end, so it has their mean only as that stood at the rungs.
    return std::ranges::any_of(std::views::values(m_plan.candidates), [&](const Candidate& one) {
        return !one.results.empty() && searcher.meetsTarget(one.results.back().value);
    });
}

Job LoneRuns::job(const std::string& host, std::size_t mostWaiting) const {
    const ExperimentConfig& config = m_engine.config();
    Job job{.id = m_plan.terms.spec.experiment,
            .slotsPerTrial = config.slotsPerTrial,
            .priority = config.priority,
            .weight = config.weight,
            .maxRuns = m_plan.allowance.runs,
            .lastTurn = m_lastTurn};
    std::set<std::pair<std::int64_t, TrialId>> ready;
    for (const auto& [number, trial] : m_plan.trials) {
        if (trial.isRunning()) {
            if (!trial.runs.back().hasLeftSlots) {
                job.running.push_back({.trial = trial.id, .allocation = {{host, trial.runs.back().slots}}});
            }
        } else if (!trial.isClosed && trial.candidate.standing == Candidate::Standing::Training &&
                   !m_unstartable.contains(trial.id) && (trial.runs.empty() || trial.runs.back().isSettled())) {
            ready.emplace(m_engine.queueKeyOf(number), trial.id);
        }
    }
    // Lots go after all trials that have begun.
    const auto mayBegin = [&](const Lot& lot) { return m_trials.mayBegin(lot.number); };
    for (const Lot& lot :
         std::views::values(m_plan.lots) | std::views::filter(mayBegin) | std::views::take(mostWaiting)) {
        ready.emplace(INT64_MAX, lot.id);
    }
    if (job.maxRuns > 0 && !m_isAtLimit && !m_backOff.isWaiting(m_machine.clock.steadyTime()) &&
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
           std::ranges::none_of(std::views::values(m_plan.trials), &HeldTrial::isRunning);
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

void LoneRuns::launch(TrialId id, std::int64_t turn) {
    const HeldTrial& trial = m_trials.at(id);
    const HeldRun& run = trial.runs.back();
    RunSpec spec = m_plan.terms.spec;
    describeRun(spec, run);
    spec.hparams = m_engine.searcher().hyperparameters(trial.candidate.number);
    spec.seed = m_engine.seedOf(trial.candidate.number, m_plan.terms.trialSeed);
    spec.outputs = trial.outputs;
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
