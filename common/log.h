#pragma once

#include <string_view>

namespace thresher {

/// The master's and the agent's own log, on standard error.
void logInfo(std::string_view text);
void logWarning(std::string_view text);

} // namespace thresher
