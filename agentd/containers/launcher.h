#pragma once

#include "agentd/storage/run_folder.h"
#include "common/config/server_settings.h"

namespace thresher {

/// If the run's config names an image, this completes `launch`, and puts the launcher before the words.
std::vector<std::string> inContainer(const RunFolder& folder, const ServerSettings& settings, Launch& launch,
                                     std::vector<std::string> words);

/// The launcher: it becomes the command, in the run's container or else on the host. It is a program of its own, since
/// a server's `setup` may be what provides the runtime. It returns only if that fails, with a status to exit with.
int launchInContainer(const RunFolder& folder, const std::vector<std::string>& command);

} // namespace thresher
