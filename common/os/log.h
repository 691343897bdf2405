#pragma once

#include "common/base/message.h"

#include <filesystem>
#include <string_view>

namespace thresher {

/// The master's and the agent's own log, on standard error.
void logInfo(std::string_view text);
void logWarning(std::string_view text);
/// Runs work whose failure must not stop the caller. Logs the failure under the name `task`, and returns it.
Message logIfFails(std::string_view task, const std::function<void()>& work);
/// What this thread logs from now on is also appended to `file`.
void copyLogTo(const std::filesystem::path& file);

} // namespace thresher
