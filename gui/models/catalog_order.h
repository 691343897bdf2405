#pragma once

#include "gui/models/experiment_model.h"
#include "gui/models/trial_catalog.h"
#include "gui/models/trial_filter.h"

/// Filters and sorts the rows of a TrialCatalog, a column at a time.
namespace thresher::gui {

/// An experiment is matched by its number or by its name. A column that has not come matches no row.
std::vector<std::size_t> rowsMatching(const TrialCatalog& catalog, const TrialFilter& filter,
                                      const ExperimentModel& experiments);

/// Numbers come before texts. NaN and then empty cells come last in either direction, and equal cells by trial.
void sortRows(std::vector<std::size_t>& rows, const TrialCatalog& catalog, const api::TrialColumn& column,
              bool isDescending);

} // namespace thresher::gui
