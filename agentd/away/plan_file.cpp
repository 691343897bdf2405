#include "agentd/away/plan_file.h"

#include "common/serial/frames.h"
#include "common/serial/packing.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {
namespace {

constexpr std::string_view planHeader = "Thresher plan 1\n";

} // namespace

PlanFile::PlanFile(PlanStorage& storage) : m_storage(storage) {
    const std::string stored = storage.readPlan();
    if (hasFormat(stored, planHeader)) {
        std::string_view frames = std::string_view(stored).substr(planHeader.size());
        for (const std::string_view update : takeFrames(frames)) {
            apply(unpack<Update>(update));
        }
    }
}

void PlanFile::take(std::string_view update, bool isWhole) {
    auto decoded = unpack<Update>(update);
    if (isWhole) {
        m_plans.clear();
        m_room = 0;
    }
    apply(std::move(decoded));
    m_isOutdatedOnDisk = true;
    if (!store(update)) {
        mend();
    }
}

bool PlanFile::record(const Update& decided) {
    return (m_isStored && decided.changes.empty()) || store(pack(decided));
}

bool PlanFile::mend() {
    if (!record({}) && m_isOutdatedOnDisk) {
        m_isOutdatedOnDisk = static_cast<bool>(errorOf([&] { m_storage.replacePlan({}); }));
    }
    return !m_isOutdatedOnDisk;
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

bool PlanFile::store(std::string_view update) {
    constexpr std::int64_t leastRoom = std::int64_t{1} << 18U;
    m_isStored = !errorOf([&] {
        if (const std::int64_t left = std::exchange(m_room, 0) - std::ssize(update); left > 0) {
            m_storage.appendToPlan(frameOf(update));
            m_room = left;
        } else {
            const std::string whole = frameOf(pack(Update{m_setup, changes(true)}));
            m_storage.replacePlan(std::string(planHeader) + whole);
            m_room = leastRoom + std::ssize(whole);
        }
    });
    m_isOutdatedOnDisk = m_isOutdatedOnDisk && !m_isStored;
    return m_isStored;
}

} // namespace thresher::away
