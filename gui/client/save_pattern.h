#pragma once

#include "gui/api/checkpoints.h"

namespace thresher {

/// The `checkpoint_pattern` for the models among a trial's outputs, which also fits other trials. Empty if there is
/// none.
std::string checkpointPatternFor(const std::vector<api::OutputFile>& outputs);

} // namespace thresher
