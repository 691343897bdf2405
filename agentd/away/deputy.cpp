#include "agentd/away/deputy.h"

#include <algorithm>
#include <ranges>

namespace thresher::away {

Deputy::Deputy(PlanBook& book, Machine& machine) : m_book(book), m_machine(machine) {
    // After a restart, no master has set the machine up.
    machine.host.setCpuSlots(book.setup().cpuSlots);
    machine.host.configure(book.setup().settings);
    machine.host.report();
    for (auto& [id, plan] : book.plans()) {
        m_searches.try_emplace(id, plan, machine).first->second.catchUp();
    }
    settle();
}

void Deputy::onJournalGrew(const RunId& run) {
    for (auto& [id, search] : m_searches) {
        search.onJournalGrew(run);
    }
    settle();
}

void Deputy::tend() {
    const std::string name = "here";
    // A launch looks at the machine again.
    const HostReport report = m_machine.host.lastReport();
    const HostSlots slots({.name = name, .closed = report.closure ? report.closure : report.diskProblem},
                          {m_machine.host.slots(), m_book.setup().settings, report}, seats());
    // The master has dealt only what suits the machine's label.
    Host host = slots.host();
    host.label.clear();
    std::vector<Job> jobs;
    jobs.reserve(m_searches.size());
    for (auto& [id, search] : m_searches) {
        search.stopAtLimit();
        search.noteProgress(jobs.emplace_back(search.job(name, host.slots + 1)));
    }
    m_hasWork = std::ranges::any_of(jobs, [](const Job& job) { return !job.waiting.empty(); });
    if (!settle()) {
        return;
    }
    for (const auto& [id, decisions] : schedule({host}, std::move(jobs))) {
        LoneSearch& search = m_searches.at(id);
        for (const auto& [trial, allocation] : decisions.starts) {
            search.prepareRun(trial, allocation.front().slots, slots.gpusOf(allocation.front().slots));
            settle() ? search.launch(trial, ++m_lastTurn) : search.retractRun(trial);
        }
    }
    settle();
}

std::vector<sampling::Order> Deputy::takeFits() {
    std::vector<sampling::Order> orders;
    for (auto& [id, search] : m_searches) {
        if (auto fit = search.takeFit()) {
            orders.emplace_back(id, std::move(*fit));
        }
    }
    return orders;
}

void Deputy::onFitted(const sampling::Fitted& fitted) {
    if (const auto search = m_searches.find(fitted.first); search != m_searches.end()) {
        search->second.stock(fitted.second);
    }
}

bool Deputy::settle() {
    Update decided;
    for (auto& [id, search] : m_searches) {
        if (auto change = search.takeChange()) {
            decided.changes.push_back(std::move(*change));
        }
    }
    const bool isStored = m_book.record(decided);
    for (auto& [id, search] : m_searches) {
        search.steerRuns();
        if (isStored) {
            search.deleteCheckpoints();
        }
    }
    return isStored;
}

/// A run's exit is journalled once its processes are gone, a moment before its supervisor is.
std::vector<Seat> Deputy::seats() const {
    std::vector<Seat> taken = m_machine.runs.seats();
    std::erase_if(taken, [&](const Seat& seat) {
        return std::ranges::any_of(std::views::values(m_searches), [&](const LoneSearch& search) {
            return search.holds(seat.run) && !search.awaits(seat.run);
        });
    });
    return taken;
}

} // namespace thresher::away
