#pragma once

#include "gui/models/app_context.h"

class QWidget;

namespace thresher::gui {

/// Opens the dialog for a report of that experiment as its view stands, whether or not its page is on screen.
void offerReport(AppContext& app, ExperimentId id, QWidget* window);

} // namespace thresher::gui
