#pragma once

#include "searcher/space/course.h"

namespace thresher {

/// Holds a true value nine times in ten, if the model is right.
struct LikelyRange {
    double low = 0;
    double high = 0;
};

/// How one hyperparameter bears on the results.
struct Influence {
    struct Mark {
        Json value;
        /// How often a setting with this value beats a random one.
        double beats = 0;
        LikelyRange range;
    };

    std::string name;
    /// Its share of the variance that the hyperparameters explain. Two share what they do together.
    double importance = 0;
    LikelyRange range;
    /// The others that it surely matters more than.
    std::vector<std::string> outranks;
    /// The places that it may have, counted from 1. They differ if it cannot be told apart from another.
    int bestPlace = 1;
    int worstPlace = 1;
    bool isCategory = false;
    bool isLog = false;
    /// Along the values that were tried, or for each category.
    std::vector<Mark> marginal;
    /// The distinct numbers that were tried, rising; none for a category.
    std::vector<double> tried;

    /// Whether some value is likely better or worse than a random one.
    [[nodiscard]] bool hasClearEffect() const;
    /// The first and last of the marks around the best that may be as good as that. For categories, the best twice.
    [[nodiscard]] std::pair<Json, Json> goodValues() const;
};

struct Insight {
    /// The most important first. None if there is too little data.
    std::vector<Influence> influences;
    /// Which matter most, or that this cannot be told. Empty with a caveat.
    Message verdict;
    /// Which act together, so that their curves hide something. Empty if none surely does.
    Message interplay;
    /// Which results it rests on.
    Message basis;
    /// Why there are no influences, or why they should not be trusted.
    Message caveat;
    std::vector<Message> warnings;
};

/// The lessons must hold only what was measured, as `measuredLessons` gives them. Settings are compared only at lengths
/// that both have reached. The same lessons give the same insight.
Insight insightInto(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

/// Its warnings: whether results improve up to an end of a range, or early rungs rank unlike late ones.
std::vector<Message> doubtsAbout(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

/// The indexes of those that did not fail, best first.
std::vector<std::size_t> bestLessons(const ExperimentConfig& config, const std::vector<Lesson>& lessons);

} // namespace thresher
