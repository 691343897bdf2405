#pragma once

#include "gui/master/server/server.h"

namespace thresher {

/// Stands in for the master of an attached workspace. All of its clients share one login or one TCP connection, and
/// cannot tell that the master is elsewhere. Throws if that connection cannot be made.
ServeOutcome serveAsRelay(const Workspace& workspace, const Attachment& attachment, const ServeOptions& options,
                          const Waker& stop);

} // namespace thresher
