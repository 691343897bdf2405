#pragma once

#include "gui/client/client.h"

namespace thresher::cli {

/// Waits until the experiment has ended, with progress on standard error. If the master dies, it starts another.
api::ExperimentView waitForEnd(const Workspace& workspace, ExperimentId id);

/// False if the condition is still untrue after `patience`.
bool waitUntil(const std::function<bool()>& condition, Millis patience);

/// The agents, once each that `matters` has either connected or failed to, or after a few seconds.
std::vector<api::AgentView> settledAgents(Client& client,
                                          const std::function<bool(const api::AgentView&)>& matters = {});

} // namespace thresher::cli
