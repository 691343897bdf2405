#pragma once

#include "searcher/analysis/curve_table.h"

namespace thresher {

/// What a search would have done on a table of curves, where one step takes one unit of time.
struct Replay {
    struct Finish {
        std::int64_t time = 0;
        std::size_t row = 0;
        double value = 0;
    };

    /// The trials that reached full length, by time.
    std::vector<Finish> finished;
    std::int64_t trials = 0;
    std::int64_t steps = 0;
    std::int64_t time = 0;
    /// The share of the workers' time that was used, until the last trial began.
    double busy = 1;
    /// The trials that were to train on where their curve ends. They count as failed.
    std::int64_t outrun = 0;
};

/// Runs the real searcher. A trial is a row not yet used, which the sampler picks. Pauses and fits take no time. It
/// ends early when a trial finishes with the config's `target`.
Replay replaySearch(ExperimentConfig config, const CurveTable& table, int workers);

} // namespace thresher
