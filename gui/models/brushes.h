#pragma once

#include "gui/models/dimension.h"

namespace thresher::gui {

/// A range that has been marked on an axis, with the scale that the axis had then.
struct Brush {
    Dimension dimension;
    Extent range;

    /// Of the same values on the axis as it is now.
    [[nodiscard]] Extent rangeOn(const Axis& axis) const;
};

using Brushes = std::map<api::TrialColumn, Brush>;

/// For a stored view.
Json storedFormOf(const Brushes& brushes);
Brushes brushesIn(const Json& stored, const ColumnTitles& titles);

} // namespace thresher::gui
