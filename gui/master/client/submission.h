#pragma once

#include "gui/master/api.h"
#include "gui/master/client/code_snapshot.h"
#include "gui/master/workspace.h"

namespace thresher {

/// The config of the demo, which stands beside its data.
fs::path demoConfig();

/// The config's own folder, unless `folder` is given.
fs::path codeFolderFor(const fs::path& configFile, const fs::path& folder = {});

/// Refuses an entrypoint that plainly runs a script which the trials will not have.
void checkEntrypoint(const Json& entrypoint, const CodeListing& code);

/// Checks the config and the code, and packs both.
api::Submit prepareSubmission(const fs::path& configFile, const fs::path& codeFolder,
                              const std::vector<std::string>& overrides, const Workspace& workspace);

} // namespace thresher
