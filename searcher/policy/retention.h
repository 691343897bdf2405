#pragma once

#include "common/config/experiment_config.h"
#include "common/ids.h"

namespace thresher {

struct StoredCheckpoint {
    std::string uuid;
    TrialId trial{};
    /// The objective at exactly the checkpoint's step, if it was validated there.
    std::optional<double> score;
    /// A resume point or a warm-start source, or pinned, registered or in transfer: kept whatever the policy says.
    bool isNeeded = false;
};

/// The checkpoints to remove, of those given from oldest to newest. Equal scores favour the older.
std::vector<std::string> expendableCheckpoints(const std::vector<StoredCheckpoint>& checkpoints,
                                               const ExperimentConfig& config);

} // namespace thresher
