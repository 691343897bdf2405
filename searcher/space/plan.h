#pragma once

#include "common/config/experiment_config.h"

namespace thresher {

/// A search is a set of independent brackets. `single`, `random` and `grid` are one bracket with one rung.
struct BracketPlan {
    std::int64_t trials = 0;
    std::int64_t concurrency = 0;
    /// Total training at each rung, rising. A lone 0 means that the script decides.
    std::vector<std::int64_t> rungs;
    /// Otherwise every trial passes, as under `random` once its length has been raised.
    bool cuts = true;
    THRESHER_FIELDS(BracketPlan, trials, concurrency, rungs, cuts)
};

std::vector<BracketPlan> planSearch(const ExperimentConfig& config);

/// The steps of planning, as Determined takes them. A bracket is described by its number of rungs.
std::vector<int> bracketsForMode(SearcherConfig::Mode mode, int mostRungs);
/// Unlike Determined's, the shares never add up to more than `trials`; a bracket may get none.
std::vector<std::int64_t> shareTrials(const std::vector<int>& brackets, std::int64_t trials, double divisor);
std::vector<std::int64_t> shareConcurrency(const std::vector<std::int64_t>& trials, std::int64_t limit, double divisor);
/// Rungs that would have the same length become one.
std::vector<std::int64_t> rungLengths(int count, std::int64_t length, double divisor);

/// One in `divisor` of `count`, rounded down.
std::int64_t survivorsOf(std::int64_t count, double divisor);

} // namespace thresher
