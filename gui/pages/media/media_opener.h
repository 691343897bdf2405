#pragma once

#include "gui/session/session.h"

namespace thresher::gui {

/// Fetches the item into a private folder that goes with the program, and hands it to the desktop's program for it.
void openMedia(Session& session, const api::MediaView& media, QObject* context);

} // namespace thresher::gui
