#pragma once

#include "searcher/space/candidate.h"

#include <set>

namespace thresher {

/// What has happened since the agents' away plans were last brought up to date.
struct PlanBacklog {
    /// The trials that are named for plans, and not yet drawn.
    std::set<TrialNumber> lots;
    /// The trials and lots whose lease may have to change.
    std::set<TrialNumber> toReview;
    /// The trials whose standing or results have changed.
    std::set<TrialNumber> judged;

    void reviewLots() { toReview.insert(lots.begin(), lots.end()); }
};

} // namespace thresher
