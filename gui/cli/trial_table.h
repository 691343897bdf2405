#pragma once

#include "gui/api/columns.h"

namespace thresher::cli {

/// Prints those columns of the trials, aligned or as CSV. `all` stands for every column. Refuses an unknown name.
/// The objective's bare name gives the score.
void printTrialColumns(const std::vector<api::TrialView>& trials, const std::vector<std::string>& columns, bool asCsv,
                       const std::string& objective = {});

/// A row for each of the trial's metrics.
void printSummary(const api::TrialView& trial);

} // namespace thresher::cli
