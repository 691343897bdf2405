#pragma once

#include "common/config/check.h"
#include "gui/api/api.h"
#include "gui/api/workspace.h"
#include "gui/client/code_snapshot.h"

namespace thresher {

/// The config of the demo, which stands beside its data. It does without libtorch where that is not installed.
fs::path demoConfig();

/// A config without errors, and the code that goes with it.
struct Project {
    std::string configText;
    ConfigReport report;
    CodeListing code;
    /// The workspace's, if the config names none.
    std::string webhook;
    /// The workspace's master is on another machine, which is told nothing of this one.
    bool isAttached = false;
    bool isJob = false;
    /// What the code says where the config does not, as `key=value`.
    std::vector<std::string> findings;
};

/// Refuses a config with errors, oversized code, and an entrypoint that plainly runs a script which trials will not
/// have. An empty `codeFolder` means the config's `context`, or else its own folder.
Project inspectProject(const fs::path& configFile, const fs::path& codeFolder,
                       const std::vector<std::string>& overrides, const Workspace& workspace);

/// The same for a config whose text is at hand, and may differ from the file's.
Project inspectProjectText(std::string configText, const fs::path& configFile, const fs::path& codeFolder,
                           const std::vector<std::string>& overrides, const Workspace& workspace);

api::Submit packProject(const Project& project, const fs::path& configFile, std::vector<std::string> overrides);

/// New code for an experiment with that checked config.
api::Code packCodeFor(const Json& config, const fs::path& codeFolder, const Workspace& workspace);

/// Inspects the project, and packs it.
api::Submit prepareSubmission(const fs::path& configFile, const fs::path& codeFolder,
                              const std::vector<std::string>& overrides, const Workspace& workspace);

} // namespace thresher
