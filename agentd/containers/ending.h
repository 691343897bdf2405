#pragma once

#include "agentd/storage/run_folder.h"
#include "common/base/message.h"
#include "common/os/process.h"

namespace thresher {

/// Docker's containers are its daemon's children, so killing the run's processes does not end them. Gives
/// the failure, if any: the supervisor has no log of its own, since the library for one would slow its start.
[[nodiscard]] inline Message endContainers(const RunFolder& folder) {
    return errorOf([&] {
        if (fs::exists(folder.containerEnder())) {
            runCommand({"/bin/sh", folder.containerEnder()});
        }
    });
}

} // namespace thresher
