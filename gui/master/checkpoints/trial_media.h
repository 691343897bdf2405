#pragma once

#include "gui/master/checkpoints/checkpoint_ledger.h"
#include "gui/master/store/records/trial.h"

namespace thresher {

/// By name and step. What a later run has reported under the same name and step takes the place of an earlier run's.
std::vector<api::MediaView> listMedia(const CheckpointLedger& ledger, const Trial& trial);

} // namespace thresher
