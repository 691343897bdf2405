#pragma once

#include "agentd/run_folder.h"
#include "common/message.h"
#include "common/process.h"

namespace thresher {

/// Docker's containers are its daemon's children, so killing the run's processes does not end them.
inline void endContainers(const RunFolder& folder) {
    errorOf([&] {
        if (fs::exists(folder.containerEnder())) {
            runCommand({"/bin/sh", folder.containerEnder()});
        }
    });
}

} // namespace thresher
