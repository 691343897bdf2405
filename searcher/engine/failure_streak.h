#pragma once

#include "common/wire/records.h"

#include <set>

namespace thresher {

/// Notices when trial after trial fails at once, which points at the code or the machine and not at the trials.
class FailureStreak {
public:
    enum class Verdict : std::uint8_t { None, BarHost, Pause };

    static constexpr std::size_t mostTrials = 5;

    /// Takes in the end of a run. `usable` are all the hosts that the experiment may use.
    Verdict add(TrialId trial, const std::string& host, const ExitRecord& exit, Millis lasted,
                const std::set<std::string>& usable);
    /// Where the trial should not try next: the hosts on which it failed quickly, while it has others to try.
    [[nodiscard]] std::set<std::string> hostsToAvoid(TrialId trial, const std::set<std::string>& usable) const;
    /// The same for those on which it could not even start, and never will.
    [[nodiscard]] std::set<std::string> hostsRuledOut(TrialId trial, const std::set<std::string>& usable) const;
    void clear() { *this = {}; }

private:
    /// Since the last sound run on each host.
    std::map<std::string, std::set<TrialId>> m_failed;
    std::map<TrialId, std::set<std::string>> m_unstartable;
};

} // namespace thresher
