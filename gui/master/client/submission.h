#pragma once

#include "common/config/check.h"
#include "gui/master/api.h"
#include "gui/master/client/code_snapshot.h"
#include "gui/master/workspace.h"

namespace thresher {

/// The config of the demo, which stands beside its data.
fs::path demoConfig();

/// A config without errors, and the code that goes with it.
struct Project {
    std::string configText;
    ConfigReport report;
    CodeListing code;
};

/// Refuses a config with errors, oversized code, and an entrypoint that plainly runs a script which trials will not
/// have. An empty `codeFolder` means the config's `context`, or else its own folder.
Project inspectProject(const fs::path& configFile, const fs::path& codeFolder,
                       const std::vector<std::string>& overrides, const Workspace& workspace);

/// Inspects the project, and packs it.
api::Submit prepareSubmission(const fs::path& configFile, const fs::path& codeFolder,
                              const std::vector<std::string>& overrides, const Workspace& workspace);

} // namespace thresher
