#pragma once

#include "gui/api/api.h"
#include "gui/master/server/server.h"

namespace thresher {

/// Answers every call with `master.unavailable` and the cause, for `pause` or until a client has it stop or reload.
/// Its clients then lose their connection, and so try again. `mayShutDown` is false where a local agent would be left.
ServeOutcome turnClientsAway(const Workspace& workspace, const Message& cause, Millis pause, bool mayShutDown,
                             const Waker& stop);

/// What a Shutdown request means for a master that has no runs to end.
ServeOutcome outcomeOf(const api::Shutdown& request);

} // namespace thresher
