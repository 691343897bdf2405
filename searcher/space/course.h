#pragma once

#include "common/config/experiment_config.h"
#include "searcher/space/plan.h"

namespace thresher {

/// A setting with its metric at each length that it has reached. A failure is not finite.
struct Lesson {
    Json point;
    std::map<std::int64_t, double> values;
    THRESHER_FIELDS(Lesson, point, values)
};

/// What a search is given besides its config.
struct Course {
    /// Counts the changes to its config and code.
    int revision = 1;
    /// Empty until the search is steered. From then on the brackets do not follow from the config, as rungs must stay.
    std::vector<BracketPlan> plans;
    /// From earlier experiments.
    std::vector<Lesson> lessons;
    /// The search draws no more, though it has not had all of its trials.
    bool isClosed = false;
    /// By setting: the points that had been drawn when its space or sampler last changed, for `random` to avoid.
    std::map<std::int64_t, Json> drawnBefore;
    THRESHER_FIELDS(Course, revision, plans, lessons, isClosed, drawnBefore)
};

} // namespace thresher
