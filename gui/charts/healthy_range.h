#pragma once

#include "gui/models/axis.h"

/// What an axis fits, so that a trial that diverges does not flatten the others. All are positions.
namespace thresher::gui {

/// The extent of the values, without those that a wide gap parts from the rest. A steady fall or rise is kept whole.
Extent extentWithoutSpikes(std::vector<double> values, bool isLog);

/// The extent of the curves that keep near the others. The best come first, and are trusted most.
Extent extentOfHealthy(std::vector<Extent> curves, bool isLog);

} // namespace thresher::gui
