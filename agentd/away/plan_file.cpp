#include "agentd/away/plan_file.h"

#include "agentd/away/stored_plan.h"
#include "common/os/log.h"
#include "common/serial/frames.h"
#include "common/serial/packing.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

PlanFile::PlanFile(PlanStorage& storage) : m_storage(storage) {
    const std::string plan = storage.readPlan();
    const std::string spare = storage.readSparePlan();
    const StoredPlan stored = readStoredPlan(plan, spare);
    for (const std::string_view update : stored.updates) {
        apply(unpack<Update>(update));
    }
    m_damage = std::max(m_damage, stored.damage);
    // The next record writes both anew.
    m_isStored = plan == spare && stored.damage == PlanDamage::None;
}

void PlanFile::take(std::string_view update, bool isWhole) {
    auto decoded = unpack<Update>(update);
    if (isWhole) {
        m_plans.clear();
        m_room = 0;
        m_damage = PlanDamage::None;
    }
    apply(std::move(decoded));
    m_isOutdatedOnDisk = true;
    if (!store(update)) {
        mend();
    }
}

std::vector<RunId> PlanFile::runsVoidedBy(std::string_view update) const {
    std::vector<RunId> own;
    for (const Plan& plan : std::views::values(m_plans)) {
        for (const HeldTrial& trial : std::views::values(plan.trials)) {
            for (const HeldRun& run : trial.runs | std::views::filter(&HeldRun::isOwn)) {
                own.push_back(run.id);
            }
        }
    }
    // A grant that was lost with a damaged frame tells nothing.
    if (!own.empty() && (m_setup.grant == 0 || unpack<Update>(update).setup.value_or(m_setup).grant == m_setup.grant)) {
        own.clear();
    }
    return own;
}

bool PlanFile::record(std::vector<Change> decided) {
    // With the setup, because a decision counts only together with its grant.
    return (m_isStored && decided.empty()) || store(pack(Update{m_setup, std::move(decided)}));
}

bool PlanFile::mend() {
    if (!record({}) && m_isOutdatedOnDisk) {
        m_isOutdatedOnDisk = static_cast<bool>(errorOf([&] { m_storage.replacePlan({}); }));
    }
    return !m_isOutdatedOnDisk;
}

void PlanFile::markToRewrite() {
    m_room = 0;
    m_isStored = false;
}

Bytes PlanFile::entryOf(ExperimentId experiment, const HeldTrial& trial) const {
    return Bytes(frameOf(pack(Update{Setup{.grant = m_setup.grant}, {{.experiment = experiment, .trials = {trial}}}})));
}

void PlanFile::recoverRuns(const RunTable& runs) {
    for (const RunId& run : runs.ids()) {
        logIfFails("Recovering run " + run.text(), [&] {
            const Bytes entry = runs.planEntryOf(run);
            if (const std::string_view update = payloadAt(entry.view()); !update.empty()) {
                recoverRun(run, unpack<Update>(update));
            }
        });
    }
    const std::vector<Seat> seats = runs.seats();
    for (auto& [id, plan] : m_plans) {
        for (auto& [number, trial] : plan.trials) {
            for (HeldRun& run : trial.runs) {
                if (!run.hasEnded() && runs.has(run.id) && std::ranges::count(seats, run.id, &Seat::run) == 0) {
                    run.phase = HeldRun::Phase::Ended;
                }
            }
        }
    }
}

void PlanFile::recoverRun(const RunId& run, Update entry) {
    // An entry of an earlier grant is void.
    const std::int64_t grant = std::exchange(entry.setup, {}).value().grant;
    m_setup.grant = std::max(m_setup.grant, grant);
    const Change& change = entry.changes.at(0);
    const auto& trials = m_plans[change.experiment].trials;
    const auto held = trials.find(change.trials.at(0).candidate.number);
    if (grant == m_setup.grant && (held == trials.end() || held->second.attempts < run.attempt)) {
        apply(std::move(entry));
    }
}

std::vector<Change> PlanFile::changes(bool everything) const {
    std::vector<Change> all;
    for (const auto& [id, plan] : m_plans) {
        Change change{.experiment = id, .allowance = plan.allowance};
        for (const auto& [number, trial] : plan.trials) {
            if (everything || trial.isTouched) {
                change.trials.push_back(trial);
            }
        }
        if (everything) {
            change.terms = plan.terms;
            std::ranges::copy(std::views::values(plan.candidates), std::back_inserter(change.candidates));
            std::ranges::copy(std::views::values(plan.lots), std::back_inserter(change.lots));
        }
        if (everything || !change.trials.empty()) {
            all.push_back(std::move(change));
        }
    }
    return all;
}

void PlanFile::apply(Update update) {
    m_setup = update.setup.value_or(m_setup);
    m_damage = std::max(m_damage, update.damage);
    for (Change& change : update.changes) {
        if (change.isDropped) {
            m_plans.erase(change.experiment);
            continue;
        }
        Plan& plan = m_plans[change.experiment];
        if (change.terms) {
            plan.terms = std::move(*change.terms);
        }
        plan.allowance = change.allowance;
        for (const TrialNumber number : change.recalled) {
            plan.lots.erase(number);
            plan.trials.erase(number);
        }
        for (const Lot& lot : change.lots) {
            plan.lots[lot.number] = lot;
        }
        for (HeldTrial& trial : change.trials) {
            const TrialNumber number = trial.candidate.number;
            plan.lots.erase(number);
            plan.candidates[number] = trial.candidate;
            plan.trials[number] = std::move(trial);
        }
        for (const Candidate& candidate : change.candidates) {
            plan.candidates[candidate.number] = candidate;
        }
    }
}

std::string PlanFile::wholeFrames() const {
    std::string frames = frameOf(pack(Update{m_setup, {}, m_damage}));
    for (Change& change : changes(true)) {
        std::vector<HeldTrial> trials = std::exchange(change.trials, {});
        // A trial's own candidate may be older than the one for the rungs, which therefore comes last.
        for (HeldTrial& trial : trials) {
            const Change one{.experiment = change.experiment, .trials = {std::move(trial)}};
            frames += frameOf(pack(Update{.changes = {one}}));
        }
        frames += frameOf(pack(Update{m_setup, {std::move(change)}}));
    }
    return frames;
}

bool PlanFile::store(std::string_view update) {
    constexpr std::int64_t leastRoom = std::int64_t{1} << 18U;
    m_isStored = !errorOf([&] {
        if (const std::int64_t left = std::exchange(m_room, 0) - std::ssize(update); left > 0) {
            m_storage.appendToPlan(frameOf(update));
            m_room = left;
        } else {
            const std::string whole = wholeFrames();
            m_storage.replacePlan(std::string(planHeader) + whole);
            m_room = leastRoom + std::ssize(whole);
        }
    });
    m_isOutdatedOnDisk = m_isOutdatedOnDisk && !m_isStored;
    return m_isStored;
}

} // namespace thresher::away
