#pragma once

#include "gui/models/axis.h"
#include "gui/models/trial_model.h"

namespace thresher::gui {

/// A column of the trials as an axis of a chart.
struct Dimension {
    api::TrialColumn column;
    Axis axis;
    /// What the axis counts from: for the start of a trial, that of its experiment.
    double origin = 0;

    /// Where a value lies on the axis; NaN for nowhere.
    [[nodiscard]] double place(const Json& value) const;
    /// Whether it is something that a trial has measured.
    [[nodiscard]] bool canDiverge() const;
};

/// A hyperparameter has the scale of its space. Another column has a log scale if most of its values span many powers
/// of ten, and categories if they are no numbers.
Dimension dimensionOf(const TrialModel& trials, const std::vector<Hyperparameter>& space,
                      const api::TrialColumn& column);

} // namespace thresher::gui
