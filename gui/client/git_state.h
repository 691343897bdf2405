#pragma once

#include "common/os/files.h"
#include "gui/api/values.h"

namespace thresher {

/// Asks git, and changes nothing. Empty if there is no git, no repository, or no answer within a few seconds.
GitState gitStateOf(const fs::path& folder);

/// The files and submodules that git tracks in that folder, by path from it. None where `gitStateOf` is empty.
std::vector<std::string> trackedFilesIn(const fs::path& folder);

} // namespace thresher
