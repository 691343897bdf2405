#pragma once

#include "searcher/methods/searcher.h"

namespace thresher {

struct Entrant {
    TrialNumber number = 0;
    /// For a trial that has left between rungs: the result that counts at the next one, if it has any. A trial that
    /// crashed or was cut off has none, since its score is of a shorter training than the others'.
    std::optional<double> finalResult;
};

/// What each setting has really measured at each length, as the mean of its seeds. Unlike in `Searcher::lessons`, a
/// crash leaves no value, so one that is not finite has diverged.
std::vector<Lesson> measuredLessons(const Searcher& searcher, const std::vector<Entrant>& entrants);

} // namespace thresher
