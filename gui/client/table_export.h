#pragma once

#include "gui/client/client.h"

namespace thresher {

/// The experiment's trials with their curves of its metric, as the CSV that a replay reads. Steps become lengths.
std::string curveTableOf(Client& client, ExperimentId id);

} // namespace thresher
