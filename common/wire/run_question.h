#pragma once

#include "common/base/fields.h"

namespace thresher {

/// What a run cannot tell from its script, and the user must decide. Its names and lines are the script's own text.
struct RunQuestion {
    enum class Kind : std::uint8_t {
        /// Which of several quantities is `searcher.metric`.
        Objective,
        /// How much of `max_length` lies between two results.
        Length,
    };
    friend constexpr auto enumNames(Kind /*kind*/) { return std::array{"objective", "length"}; }

    struct Choice {
        /// For the objective: a series of the validation group, where it was read, and its newest values.
        std::string name;
        std::vector<std::string> lines;
        std::vector<double> values;
        /// For the length.
        double every = 0;
        THRESHER_FIELDS(Choice, name, lines, values, every)
    };
    static constexpr std::size_t mostChoices = 20;

    Kind kind = Kind::Objective;
    /// `searcher.metric`, as the run had it.
    std::string metric;
    std::vector<Choice> choices;

    /// For the length: the script has given so many results, in these lines, where `max_length` is `length`.
    std::int64_t results = 0;
    std::int64_t length = 0;
    std::vector<std::string> lines;
    /// If not, more results were still to come.
    bool hasEnded = true;
    /// The question lapses once another trial has completed without one.
    bool isOnlyForFirst = false;

    [[nodiscard]] bool isAboutObjective() const { return kind == Kind::Objective; }
    THRESHER_FIELDS(RunQuestion, kind, metric, choices, results, length, lines, hasEnded, isOnlyForFirst)
};

} // namespace thresher
