#pragma once

#include "common/message.h"

namespace thresher {

/// Counts an experiment's trials from 0. A trial's draws follow from it.
using TrialNumber = std::int64_t;

struct RungResult {
    /// NaN also stands in for a trial that ended without a result.
    double value = 0;
    /// The order of arrival within the bracket, which settles ties.
    std::int64_t arrival = 0;

    THRESHER_FIELDS(RungResult, value, arrival)
};

/// All that the searcher knows of one trial. The searcher's whole state is its candidates, so each change is stored
/// with the event that caused it, and a restart needs no replay.
struct Candidate {
    enum class Standing : std::uint8_t {
        Training,
        /// At a rung, and may yet be promoted.
        Waiting,
        /// Cut by the searcher.
        Stopped,
        /// Reached full length.
        Finished,
        /// Ended for a reason of its own: it failed, was killed or exited early.
        Withdrawn,
        /// Refused its hyperparameters, and counts for nothing.
        Invalid,
    };
    friend constexpr auto enumNames(Standing /*standing*/) {
        return std::array{"training", "waiting", "stopped", "finished", "withdrawn", "invalid"};
    }

    TrialNumber number = 0;
    int bracket = 0;
    Standing standing = Standing::Training;
    /// One for each rung that it has reached.
    std::vector<RungResult> results;
    /// The last decision, with its rung, rank and cut-off.
    Message reason;

    [[nodiscard]] bool isOpen() const { return standing == Standing::Training || standing == Standing::Waiting; }
    THRESHER_FIELDS(Candidate, number, bracket, standing, results, reason)
};

} // namespace thresher
