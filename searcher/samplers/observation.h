#pragma once

#include "searcher/space/layout.h"

#include <memory>

namespace thresher::sampling {

/// A setting that has begun, and what has come of it so far.
struct Observation {
    struct Result {
        std::int64_t length = 0;
        /// Lower is better, and a failure is infinite.
        double key = 0;
    };

    Place place;
    /// By rising length. None while it is pending.
    std::vector<Result> results;
    /// The setting is from an earlier experiment, and so may be drawn again.
    bool isBorrowed = false;
};

/// They never change, so a job on another thread shares them.
using Observations = std::vector<std::shared_ptr<const Observation>>;

/// Where each observation stands among all, from near 0 for the best to near 1; NaN while it is pending. Those that
/// reach a rung trade the places that they had below it, by their results there. Whatever has failed at any rung comes
/// last.
std::vector<double> standingsOf(const Observations& observations);

/// The rank of each as a share, from near 0 for the lowest to near 1. Equal values share their mean.
std::vector<double> rankShares(const std::vector<double>& values);

} // namespace thresher::sampling
