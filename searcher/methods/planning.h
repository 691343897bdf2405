#pragma once

#include "searcher/space/course.h"

namespace thresher {

/// The brackets with which the config's method begins.
std::vector<BracketPlan> planSearch(const ExperimentConfig& config);

/// The brackets as they are now, with one more at the end for the trials that are added by hand.
std::vector<BracketPlan> plansOf(const Course& course, const ExperimentConfig& config);

/// The course after steering. More trials go to the brackets in proportion, and a greater length becomes a further
/// rung. Refuses less of either, and any change to a grid.
Course revisedCourse(const Course& course, const ExperimentConfig& before, const ExperimentConfig& after);

} // namespace thresher
