#pragma once

#include "searcher/space/course.h"

#include <Eigen/Core>

namespace thresher {

/// One number for each setting, from 0 for the best to 1 at most. Those that reach a later length trade their earlier
/// results among themselves, by their ranks there, so no result is compared with one of another length. Very bad
/// results are drawn together: a diverged trial is the worst, but cannot outweigh the rest.
Eigen::VectorXd badnessOf(const SearcherConfig& searcher, const std::vector<const Lesson*>& lessons);

/// If a rung ranks unlike the highest that enough of its trials have reached.
Message rungWarning(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

} // namespace thresher
