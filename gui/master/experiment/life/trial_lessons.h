#pragma once

#include "gui/master/store/records/trial.h"
#include "searcher/space/course.h"

namespace thresher {

class Searcher;

/// The results of an experiment's trials that can be compared, for the insights.
std::vector<Lesson> comparableLessons(const Searcher& searcher, const std::map<TrialId, Trial>& trials);

} // namespace thresher
