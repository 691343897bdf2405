#include "agentd/away/lone_search.h"

#include "searcher/engine/validations.h"
#include "searcher/space/space.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace thresher::away {
namespace {

std::vector<Candidate> candidatesIn(const Plan& plan) {
    const auto candidates = std::views::values(plan.candidates);
    return {candidates.begin(), candidates.end()};
}

} // namespace

LoneSearch::LoneSearch(Plan& plan, Machine& machine)
    : m_plan(plan), m_machine(machine), m_config(ExperimentConfig::from(plan.terms.spec.config)),
      m_searcher(m_config, candidatesIn(plan), Searcher::Scope::Share, plan.terms.course) {
    for (const auto& [number, lot] : plan.lots) {
        m_numbers[lot.id] = number;
    }
    for (const auto& [number, trial] : plan.trials) {
        m_numbers[trial.id] = number;
        m_toSteer.insert(number);
    }
}

void LoneSearch::stopAtLimit() {
    if (!m_isAtLimit && !m_plan.terms.course.isClosed && (isOverBudget() || hasMetTarget())) {
        m_isAtLimit = true;
        std::ranges::copy(std::views::keys(m_plan.trials), std::inserter(m_toSteer, m_toSteer.end()));
    }
}

bool LoneSearch::isOverBudget() const {
    const Millis now = m_machine.clock.wallTime();
    Millis used = 0;
    for (const auto& [number, trial] : m_plan.trials | std::views::take(m_plan.allowance.slotMillis ? INT64_MAX : 0)) {
        for (const HeldRun& run : trial.runs) {
            used += run.hasEnded ? run.lasted : now - run.started;
        }
    }
    return now >= m_plan.terms.deadline.value_or(INT64_MAX) ||
           used * std::max(1, m_config.slotsPerTrial) >= m_plan.allowance.slotMillis.value_or(INT64_MAX);
}

bool LoneSearch::hasMetTarget() const {
    const SearcherConfig& searcher = m_config.searcher;
    const auto meetsIt = [&](const Candidate& one) {
        return !one.results.empty() && searcher.meetsTarget(one.results.back().value);
    };
    // Where only a mean or a last value counts, those are known at the rungs.
    return searcher.target && (searcher.repeats == 1 && searcher.scoring == SearcherConfig::Scoring::Best
                                   ? searcher.meetsTarget(m_plan.allowance.best.value_or(NAN))
                                   : std::ranges::any_of(std::views::values(m_plan.candidates), meetsIt));
}

/// Two agents must not each choose a point for the same setting.
bool LoneSearch::mayBegin(TrialNumber lot) const {
    const auto isHeld = [&](TrialNumber sibling) { return m_plan.lots.contains(sibling); };
    if (!m_searcher.isDrawn(lot)) {
        return std::ranges::all_of(m_searcher.siblingsOf(lot), isHeld);
    }
    const Candidate& known = m_searcher.candidate(lot);
    return known.standing == Candidate::Standing::Training &&
           (known.draw || std::ranges::all_of(m_searcher.siblingsOf(lot), isHeld));
}

std::optional<Change> LoneSearch::takeChange() {
    Change change{.experiment = m_plan.terms.spec.experiment, .allowance = m_plan.allowance};
    if (std::exchange(m_hasNewTerms, false)) {
        change.terms = m_plan.terms;
    }
    for (const TrialNumber number : std::exchange(m_changedTrials, {})) {
        change.trials.push_back(m_plan.trials.at(number));
        m_changedCandidates.insert(number);
    }
    for (const TrialNumber number : std::exchange(m_changedCandidates, {})) {
        change.candidates.push_back(m_plan.candidates.at(number));
    }
    return change.candidates.empty() ? std::nullopt : std::optional(std::move(change));
}

void LoneSearch::steerRuns() {
    for (const TrialNumber number : std::exchange(m_toSteer, {})) {
        if (const HeldTrial& trial = m_plan.trials.at(number); trial.isRunning()) {
            m_machine.runs.steer(trial.runs.back().id, directiveFor(trial));
        }
    }
}

void LoneSearch::deleteCheckpoints() {
    for (const SavedCheckpoint& checkpoint : std::exchange(m_toDelete, {})) {
        tellBucket(wire::BucketOrder::Kind::Remove, checkpoint.uuid);
        m_machine.files.deleteCheckpoint(checkpoint.uuid, checkpoint.sharedFolder);
    }
}

Job LoneSearch::job(const std::string& host, std::size_t mostWaiting) const {
    Job job{.id = m_plan.terms.spec.experiment,
            .slotsPerTrial = m_config.slotsPerTrial,
            .priority = m_config.priority,
            .weight = m_config.weight,
            .maxRuns = m_plan.allowance.runs,
            .lastTurn = m_lastTurn};
    // Those that are furthest along go first, as with a master.
    std::set<std::pair<std::int64_t, TrialId>> ready;
    for (const auto& [number, trial] : m_plan.trials) {
        if (trial.isRunning()) {
            if (!trial.runs.back().hasLeftSlots) {
                job.running.push_back({.trial = trial.id, .allocation = {{host, trial.runs.back().slots}}});
            }
        } else if (!trial.isClosed && trial.candidate.standing == Candidate::Standing::Training &&
                   !m_unstartable.contains(trial.id) && (trial.runs.empty() || trial.runs.back().isSettled)) {
            ready.emplace(-m_searcher.judged(number), trial.id);
        }
    }
    for (const auto& [number, lot] : m_plan.lots | std::views::filter([&](const auto& one) {
                                         return mayBegin(one.first);
                                     }) | std::views::take(mostWaiting)) {
        ready.emplace(1, lot.id);
    }
    if (job.maxRuns > 0 && !m_isAtLimit && m_machine.clock.steadyTime() >= m_declinedUntil &&
        m_machine.files.hasSnapshot(m_plan.terms.spec.snapshot)) {
        const Demand demand{.slots = m_config.slotsPerTrial, .agent = host, .bytes = m_plan.allowance.checkpointBytes};
        for (const auto& [key, id] : ready | std::views::take(mostWaiting)) {
            job.waiting.emplace_back(id, demand);
        }
    }
    return job;
}

void LoneSearch::prepareRun(TrialId id, std::vector<int> slots, std::vector<std::string> gpus) {
    if (const auto lot = m_plan.lots.extract(m_numbers.at(id))) {
        if (!m_searcher.isDrawn(lot.key())) {
            follow(m_searcher.adopt({{.number = lot.key(), .bracket = static_cast<int>(lot.mapped().bracket)}}));
        }
        m_plan.trials[lot.key()] = {.id = id,
                                    .candidate = m_plan.candidates[lot.key()] = m_searcher.candidate(lot.key())};
    }
    HeldTrial& trial = trialOf(id);
    follow(m_searcher.begin(trial.candidate.number));
    HeldRun run{.id = {id, trial.grant, ++trial.attempts},
                .slots = std::move(slots),
                .gpus = std::move(gpus),
                .checkpoint = m_plan.terms.spec.checkpoint,
                .started = m_machine.clock.wallTime(),
                .isOwn = true,
                .revision = m_plan.terms.course.revision};
    if (const SavedCheckpoint* start = trial.resumePoint()) {
        run.checkpoint = start->uuid;
        run.resumeStep = start->steps;
    } else {
        trial.outputs.clear();
    }
    trial.steering = {};
    trial.runs.push_back(std::move(run));
    touch(trial);
}

void LoneSearch::launch(TrialId id, std::int64_t turn) {
    const HeldTrial& trial = trialOf(id);
    const HeldRun& run = trial.runs.back();
    RunSpec spec = m_plan.terms.spec;
    spec.id = run.id;
    spec.slots = run.slots;
    spec.gpus = run.gpus;
    spec.hparams = m_searcher.hyperparameters(trial.candidate.number);
    spec.seed = m_plan.terms.trialSeed.value_or(trialSeed(m_config.seed, trial.candidate.number));
    spec.checkpoint = run.checkpoint;
    spec.stepsCompleted = run.resumeStep.value_or(0);
    spec.resumeFolder = run.resumeStep ? trial.resumePoint()->sharedFolder : spec.resumeFolder;
    spec.outputs = trial.outputs;
    try {
        m_machine.launcher.launch(spec, directiveFor(trial));
        m_lastTurn = turn;
        m_declinePause = 1000;
    } catch (const Declined&) {
        retractRun(id);
        m_declinedUntil = m_machine.clock.steadyTime() + m_declinePause;
        m_declinePause = std::min<Millis>(2 * m_declinePause, 60'000);
    } catch (const std::exception& error) {
        retractRun(id);
        m_unstartable.insert(id);
        noteFailure(trial, {.outcome = ExitRecord::Outcome::CannotStart, .cause = messageOf(error)}, 0);
    }
}

void LoneSearch::retractRun(TrialId id) {
    trialOf(id).runs.pop_back();
    touch(trialOf(id));
}

bool LoneSearch::holds(const RunId& run) const {
    const auto number = m_numbers.find(run.trial);
    const auto trial = number == m_numbers.end() ? m_plan.trials.end() : m_plan.trials.find(number->second);
    return trial != m_plan.trials.end() && std::ranges::count(trial->second.runs, run, &HeldRun::id) > 0;
}

bool LoneSearch::awaits(const RunId& run) const {
    return holds(run) &&
           !std::ranges::find(m_plan.trials.at(m_numbers.at(run.trial)).runs, run, &HeldRun::id)->isSettled;
}

Directive LoneSearch::directiveFor(const HeldTrial& trial) const {
    Directive directive = trial.steering;
    directive.target = m_searcher.target(trial.candidate.number);
    const bool getsNoVerdict = trial.candidate.repeat && !trial.candidate.isOpen();
    directive.judged = getsNoVerdict ? m_config.searcher.length : m_searcher.judged(trial.candidate.number);
    directive.experimentBest = m_plan.allowance.best;
    if (!m_config.searcher.timeMetric.empty() && !trial.candidate.isOpen()) {
        directive.stop = std::max(directive.stop, Directive::Stop::End);
    } else if ((m_isAtLimit || awaitsStartOver()) && trial.candidate.isOpen()) {
        directive.stop = std::max(directive.stop, Directive::Stop::Pause);
    }
    return directive;
}

void LoneSearch::touch(HeldTrial& trial) {
    trial.isTouched = true;
    m_changedTrials.insert(trial.candidate.number);
}

void LoneSearch::follow(const Searcher::Changes& changes) {
    for (const TrialNumber number : changes) {
        m_plan.candidates[number] = m_searcher.candidate(number);
        m_changedCandidates.insert(number);
        if (const auto held = m_plan.trials.find(number); held != m_plan.trials.end() && !held->second.isClosed) {
            held->second.candidate = m_searcher.candidate(number);
            touch(held->second);
            m_toSteer.insert(number);
        }
    }
}

void LoneSearch::noteFailure(const HeldTrial& trial, const ExitRecord& exit, Millis lasted) {
    if (m_streak.add(trial.id, {}, exit, lasted, {}) != FailureStreak::Verdict::None) {
        giveUp(exit.cause);
    }
}

void LoneSearch::giveUp(const Message& why) {
    if (std::exchange(m_plan.allowance.runs, 0) > 0) {
        notify(Notice::Event::Failed, {"notice.gave_up", {{"cause", why}}});
    }
}

void LoneSearch::noteProgress(const Job& job) {
    const bool isHeldUp = m_machine.clock.steadyTime() < m_declinedUntil;
    const auto trials = std::views::values(m_plan.trials);
    if (!job.running.empty() || !job.waiting.empty() || isHeldUp || !m_owesNotice ||
        std::ranges::any_of(trials, &HeldTrial::isRunning) || !std::exchange(m_owesNotice, false) || job.maxRuns == 0) {
        return;
    }
    const auto first = std::ranges::min_element(trials, {}, std::bind_front(&LoneSearch::rankOf, this));
    const auto best = first == trials.end() ? std::nullopt : scoreOf(*first);
    notify(Notice::Event::Ended, {"notice.share_done", {{"best", bestNotice(m_config.searcher, best)}}});
}

void LoneSearch::notify(Notice::Event event, Message text) {
    if (m_config.webhook) {
        const RunSpec& spec = m_plan.terms.spec;
        const Notice notice{*m_config.webhook,           event,           spec.experiment,
                            textIn(spec.config, "name"), std::move(text), m_plan.allowance.best};
        if (m_notices.admits(notice, m_machine.clock.steadyTime())) {
            m_machine.notices.notify(notice);
        }
    }
}

void LoneSearch::tellBucket(wire::BucketOrder::Kind kind, const std::string& uuid) {
    if (m_config.bucket) {
        m_machine.files.queueBucketOrder({kind, uuid, *m_config.bucket});
    }
}

} // namespace thresher::away
