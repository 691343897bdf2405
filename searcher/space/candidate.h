#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"

#include <algorithm>

namespace thresher {

/// Counts an experiment's trials from 0. A trial's draws follow from it.
using TrialNumber = std::int64_t;

/// A trial that is named, but not yet drawn. Whoever holds the lot can draw it alone.
struct Lot {
    TrialNumber number = 0;
    std::int64_t bracket = 0;
    TrialId id{};
};

struct RungResult {
    /// NaN also stands in for a trial that ended without a result.
    double value = 0;
    /// The order of arrival within the bracket, which settles ties.
    std::int64_t arrival = 0;

    THRESHER_FIELDS(RungResult, value, arrival)
};

/// A trial's hyperparameters, which are fixed when it begins.
struct Draw {
    Json point;
    /// The sampler or model that chose it; or `given`, `grid`, or `nearby` for a variation on one of the best.
    std::string origin;
    /// Of the config.
    int revision = 1;

    bool operator==(const Draw&) const = default;
    THRESHER_FIELDS(Draw, point, origin, revision)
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

    /// With `repeats`, the results and the reason are those of its setting, and this is its own part.
    struct Repeat {
        std::vector<double> results;
        Standing ofSetting = Standing::Training;
        THRESHER_FIELDS(Repeat, results, ofSetting)
    };

    TrialNumber number = 0;
    int bracket = 0;
    Standing standing = Standing::Training;
    /// One for each rung that it has reached.
    std::vector<RungResult> results;
    /// The last decision, with its rung, rank and cut-off.
    Message reason;
    /// A user has revived it, so no rung cuts it.
    bool isSpared = false;
    std::optional<Draw> draw;
    /// The metric with which it left between rungs, unless it failed. Only the samplers use it.
    std::optional<double> outcome;
    std::optional<Repeat> repeat;

    [[nodiscard]] bool isOpen() const { return standing == Standing::Training || standing == Standing::Waiting; }
    /// What the trial itself has given at each rung.
    [[nodiscard]] std::vector<double> ownResults() const {
        if (repeat) {
            return repeat->results;
        }
        std::vector<double> values(results.size());
        std::ranges::transform(results, values.begin(), &RungResult::value);
        return values;
    }
    [[nodiscard]] std::size_t rungsReached() const { return repeat ? repeat->results.size() : results.size(); }
    [[nodiscard]] bool awaitsOtherSeeds() const {
        return standing == Standing::Waiting && repeat && repeat->ofSetting == Standing::Training;
    }
    THRESHER_FIELDS(Candidate, number, bracket, standing, results, reason, isSpared, draw, outcome, repeat)
};

} // namespace thresher
