#pragma once

#include <filesystem>
#include <string_view>

namespace thresher {

/// The master's and the agent's own log, on standard error.
void logInfo(std::string_view text);
void logWarning(std::string_view text);
/// What this thread logs from now on is also appended to `file`.
void copyLogTo(const std::filesystem::path& file);

} // namespace thresher
