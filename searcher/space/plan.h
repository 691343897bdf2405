#pragma once

#include "common/base/fields.h"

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

} // namespace thresher
