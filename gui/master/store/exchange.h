#pragma once

#include "gui/master/store/store.h"

/// An export is a database with one experiment: its config, code, trials, metrics and logs, and none of its secrets.
namespace thresher {

void exportExperiment(Database& database, ExperimentId id, const fs::path& file);

/// Adds it under new ids. One that had not ended is canceled. If `takeUp` throws, nothing is added.
void importExperiment(Store& store, const fs::path& file, const std::string& shownName, const std::string& owner,
                      const std::function<void(const Experiment&)>& takeUp);

} // namespace thresher
