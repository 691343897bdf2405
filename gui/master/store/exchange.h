#pragma once

#include "gui/master/store/store.h"

/// An export is a database with one experiment: its config, code, trials, metrics and logs, and none of its secrets.
namespace thresher {

void exportExperiment(Database& database, ExperimentId id, const fs::path& file);

/// Adds the experiment under new ids, as canceled if it had not ended. If `load` throws, nothing is added.
void importExperiment(Store& store, const fs::path& file, const std::string& shownName, const std::string& owner,
                      const std::function<void(const Experiment&)>& load);

} // namespace thresher
