#include "agentd/away/lone_scheduler.h"

#include "agentd/away/lone_succession.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

LoneScheduler::LoneScheduler(PlanFile& planFile, Machine& machine) : m_planFile(planFile), m_machine(machine) {
    // After a restart, no master has set the machine up.
    machine.host.setCpuSlots(planFile.setup().cpuSlots);
    machine.host.configure(planFile.setup().settings);
    machine.host.report();
    for (auto& [id, plan] : planFile.plans()) {
        m_searches.try_emplace(id, plan, machine).first->second.journals.catchUp();
    }
    commit();
}

void LoneScheduler::onJournalGrew(const RunId& run) {
    for (auto& [id, search] : m_searches) {
        search.journals.onJournalGrew(run);
    }
    commit();
}

void LoneScheduler::tend() {
    const std::string name = "here";
    // A launch looks at the machine again.
    const HostReport report = m_machine.host.lastReport();
    const HostSlots slots({.name = name, .closed = report.closure ? report.closure : report.diskProblem},
                          {m_machine.host.slots(), m_planFile.setup().settings, report}, seats());
    // The master has dealt only what suits the machine's label.
    Host host = slots.host();
    host.label.clear();
    std::vector<Job> jobs;
    jobs.reserve(m_searches.size());
    for (auto& [id, search] : m_searches) {
        if (const auto before = m_searches.find(search.plan.terms.awaits.value_or(ExperimentId{}));
            before != m_searches.end()) {
            releaseSuccessor(search, before->second, m_machine);
        }
        search.runs.stopAtLimit();
        if (search.runs.isIdle(jobs.emplace_back(search.runs.job(name, host.slots + 1)))) {
            search.notices.onIdle();
        }
    }
    m_hasWork = std::ranges::any_of(jobs, [](const Job& job) { return !job.waiting.empty(); });
    if (!commit()) {
        return;
    }
    for (const auto& [id, decisions] : schedule({host}, std::move(jobs))) {
        LoneSearch& search = m_searches.at(id);
        for (const auto& [trial, allocation] : decisions.starts) {
            search.runs.prepare(trial, allocation.front().slots, slots.gpusOf(allocation.front().slots));
            if (commit()) {
                search.runs.launch(trial, ++m_lastTurn, m_planFile.entryOf(id, search.trials.at(trial)));
            } else {
                search.runs.retract(trial);
            }
        }
    }
    commit();
}

std::vector<sampling::Order> LoneScheduler::takeFits() {
    std::vector<sampling::Order> orders;
    for (auto& [id, search] : m_searches) {
        if (auto fit = search.plan.lots.empty() ? std::nullopt : search.engine.searcher().takeFit()) {
            orders.emplace_back(id, std::move(*fit));
        }
    }
    return orders;
}

void LoneScheduler::onFitted(const sampling::Fitted& fitted) {
    if (const auto search = m_searches.find(fitted.first); search != m_searches.end()) {
        search->second.engine.searcher().stock(fitted.second);
    }
}

bool LoneScheduler::commit() {
    std::vector<Change> decided;
    for (auto& [id, search] : m_searches) {
        if (auto change = search.trials.takeChange()) {
            decided.push_back(std::move(*change));
        }
    }
    const bool isStored = m_planFile.record(std::move(decided));
    for (auto& [id, search] : m_searches) {
        search.runs.steer();
        if (isStored) {
            search.checkpoints.deleteChosen();
        }
    }
    return isStored;
}

/// A run's exit is journalled once its processes are gone, a moment before its supervisor is.
std::vector<Seat> LoneScheduler::seats() const {
    std::vector<Seat> taken = m_machine.runs.seats();
    std::erase_if(taken, [&](const Seat& seat) {
        return std::ranges::any_of(std::views::values(m_searches), [&](const LoneSearch& search) {
            const HeldRun* run = search.trials.findRun(seat.run);
            return run != nullptr && run->isSettled();
        });
    });
    return taken;
}

} // namespace thresher::away
