#pragma once

#include "common/config/experiment_config.h"
#include "common/wire/records.h"

#include <algorithm>

namespace thresher {

/// For a notice; empty without a score.
inline Message bestNotice(const SearcherConfig& searcher, std::optional<double> score) {
    const Json args{{"metric", searcher.metric}, {"value", score}};
    if (!score) {
        return {};
    }
    return searcher.smallerIsBetter ? Message{"notice.lowest", args} : Message{"notice.highest", args};
}

inline Message stallNotice(TrialId trial, const StallRecord& stall) {
    return {"notice.stalled", {{"trial", trial}, {"seconds", stall.seconds}}};
}

/// Whether the record has the objective, and the time metric if the searcher goes by one.
inline bool canBeJudged(const MetricsRecord& record, const SearcherConfig& searcher) {
    const auto has = [&](const std::string& name) { return std::ranges::count(record.names, name) > 0; };
    return record.group == validationGroup && has(searcher.metric) &&
           (searcher.timeMetric.empty() || has(searcher.timeMetric));
}

struct Validation {
    std::int64_t step = 0;
    double value = 0;
    /// How far the trial has come, where a `time_metric` tells.
    std::optional<std::int64_t> length;
    /// Takes the place of the run's last validation, if that has the same step.
    bool replaces = false;
};

/// The reports of the searcher's metric.
inline std::vector<Validation> validationsIn(const MetricsRecord& record, const SearcherConfig& searcher) {
    const std::size_t width = record.names.size();
    const auto columnOf = [&](const std::string& name) -> std::size_t {
        return record.group != validationGroup || name.empty()
                   ? width
                   : std::ranges::find(record.names, name) - record.names.begin();
    };
    const std::size_t objective = columnOf(searcher.metric);
    const std::size_t time = columnOf(searcher.timeMetric);
    std::vector<Validation> validations;
    for (std::size_t row = 0; objective < width && row < record.steps.size(); ++row) {
        Validation& validation = validations.emplace_back(record.steps[row], record.values[(row * width) + objective]);
        validation.replaces = record.replaces && row == 0;
        if (time < width && record.values[(row * width) + time] >= 0) {
            validation.length = static_cast<std::int64_t>(std::min(record.values[(row * width) + time], 1e18));
        }
    }
    return validations;
}

} // namespace thresher
