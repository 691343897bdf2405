#pragma once

#include "common/os/process.h"

#include <functional>

namespace thresher {

/// Takes the next bytes of a stream. False once the stream's reader has gone.
using ByteSink = std::function<bool(std::string_view)>;

/// Runs a command whose input `produce` writes. If `produce` throws, the command is killed. A command that closes its
/// input before all is written has not succeeded.
CommandResult runCommandWithInput(const std::vector<std::string>& command,
                                  const std::function<void(const ByteSink&)>& produce);

} // namespace thresher
