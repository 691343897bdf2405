#pragma once

#include "agentd/away/lone_search.h"

namespace thresher::away {

/// Lets a search begin that waits for `before`, once the one trial of that has completed here. Whatever else may
/// become of that trial is for the master to act on.
void releaseSuccessor(LoneSearch& successor, const LoneSearch& before, const Machine& machine);

} // namespace thresher::away
