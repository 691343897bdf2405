#pragma once

#include "common/config/experiment_config.h"

namespace thresher {

/// Settings with their learning curves. As CSV it has a column for each hyperparameter, and columns METRIC@STEP.
struct CurveTable {
    struct Row {
        Json point;
        /// By rising step. An empty cell has no entry.
        std::vector<std::pair<std::int64_t, double>> curve;

        /// The last value up to that step, and NaN before the first. Nothing if the curve ends before the step.
        [[nodiscard]] std::optional<double> valueAt(std::int64_t step) const;
    };

    std::vector<Row> rows;

    [[nodiscard]] std::int64_t lastStep() const;
    /// Ignores other columns. A refusal names the line and the column.
    static CurveTable parse(std::string_view csv, const Space& space, const std::string& metric);
    [[nodiscard]] std::string csv(const Space& space, const std::string& metric) const;
};

} // namespace thresher
