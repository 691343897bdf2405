#pragma once

#include "common/files.h"
#include "gui/master/model.h"

namespace thresher {

/// Asks git, and changes nothing. Empty if there is no git, no repository, or no answer within a few seconds.
GitState gitStateOf(const fs::path& folder);

} // namespace thresher
