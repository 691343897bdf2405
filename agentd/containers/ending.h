#pragma once

#include "agentd/storage/run_folder.h"
#include "common/base/message.h"
#include "common/os/process.h"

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
