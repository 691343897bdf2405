#pragma once

#include "gui/api/api.h"
#include "gui/api/workspace.h"

namespace thresher {

/// An experiment with a trial for each of TensorBoard's or W&B's runs under `path`, which reports what that run has
/// logged. `name` and `metric` may be empty.
api::Submit prepareImport(const fs::path& path, const std::string& name, const std::string& metric,
                          const Workspace& workspace);

} // namespace thresher
