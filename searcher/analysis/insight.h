#pragma once

#include "searcher/space/course.h"

namespace thresher {

/// How one hyperparameter bears on the results.
struct Influence {
    struct Mark {
        Json value;
        /// The share of all settings that one with this value beats, averaged over the other hyperparameters.
        double beats = 0;
    };

    std::string name;
    /// Its share of the variance that the hyperparameters explain one by one.
    double importance = 0;
    /// Along its range, or for each category.
    std::vector<Mark> marginal;
};

struct Insight {
    /// The most important first. None if there is too little data.
    std::vector<Influence> influences;
    /// Why there are none, or why they should not be trusted.
    Message caveat;
    std::vector<Message> warnings;
};

/// From a forest that is fitted to the settings' ranks. It takes up to a second.
Insight insightInto(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

/// Whether the best values crowd an end of their range, or early rungs rank unlike late ones. This is quick.
std::vector<Message> doubtsAbout(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

/// The indexes of those that did not fail, best first.
std::vector<std::size_t> bestLessons(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

} // namespace thresher
