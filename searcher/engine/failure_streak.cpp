#include "searcher/engine/failure_streak.h"

#include <algorithm>

namespace thresher {

FailureStreak::Verdict FailureStreak::add(TrialId trial, const std::string& host, const ExitRecord& exit, Millis lasted,
                                          const std::set<std::string>& usable) {
    using enum ExitRecord::Outcome;
    constexpr Millis quick = 60'000;
    if (isClean(exit) || lasted > quick) {
        m_failed.erase(host);
        return Verdict::None;
    }
    // Running out of memory is a property of the trial's hyperparameters.
    const bool hasFailed = exit.outcome == Crashed || exit.outcome == CannotStart || exit.is<exit_cause::DiskFull>();
    if (!hasFailed || exit.is<exit_cause::OutOfMemory>()) {
        return Verdict::None;
    }
    m_failed[host].insert(trial);
    if (exit.outcome == CannotStart) {
        m_unstartable[trial].insert(host);
    }
    if (std::ranges::any_of(usable, [&](const std::string& name) { return !m_failed.contains(name); })) {
        return m_failed[host].size() >= mostTrials && m_failed.erase(host) > 0 ? Verdict::BarHost : Verdict::None;
    }
    std::set<TrialId> distinct;
    for (const auto& [name, trials] : m_failed) {
        distinct.insert(trials.begin(), trials.end());
    }
    return distinct.size() >= mostTrials ? Verdict::Pause : Verdict::None;
}

std::set<std::string> FailureStreak::hostsToAvoid(TrialId trial, const std::set<std::string>& usable) const {
    std::set<std::string> hosts;
    for (const auto& [name, trials] : m_failed) {
        if (trials.contains(trial)) {
            hosts.insert(name);
        }
    }
    return std::ranges::includes(hosts, usable) ? std::set<std::string>() : hosts;
}

std::set<std::string> FailureStreak::hostsRuledOut(TrialId trial, const std::set<std::string>& usable) const {
    const auto hosts = m_unstartable.find(trial);
    return hosts == m_unstartable.end() || std::ranges::includes(hosts->second, usable) ? std::set<std::string>()
                                                                                        : hosts->second;
}

} // namespace thresher
