#pragma once

#include "gui/models/app_context.h"

/// Which experiments this user has been working with. It is kept in their own settings, since others may share the
/// master.
namespace thresher::gui {

void noteUse(const AppContext& app, ExperimentId experiment);

/// Those last opened or started, the latest first, without archived ones. Valid until the experiments change.
std::vector<const api::ExperimentView*> recentExperiments(AppContext& app, std::size_t most);

} // namespace thresher::gui
