#pragma once

#include "gui/client/code_snapshot.h"

namespace thresher {

/// What a script may reach from its project without that being sent, such as `../data`: by path from the project, with
/// its place on this machine. Each costs every run a link, so only those count that the code or `configText` could
/// mean.
std::map<std::string, std::string> neighboursOf(const CodeListing& code, const std::string& configText);

} // namespace thresher
