#pragma once

#include "gui/models/axis.h"
#include "gui/models/trial_model.h"

namespace thresher::gui {

/// A column of the trials as an axis of a chart.
struct Dimension {
    int column = 0;
    Axis axis;

    /// Where a value lies on the axis; NaN for nowhere.
    [[nodiscard]] double place(const Json& value) const;
};

/// The searched hyperparameters, and last the metric, which gets a log scale if its values span many powers of ten.
std::vector<Dimension> dimensionsOf(const TrialModel& trials, const std::vector<Hyperparameter>& space);

} // namespace thresher::gui
