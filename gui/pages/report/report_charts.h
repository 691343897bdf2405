#pragma once

#include "gui/pages/report/report.h"

namespace thresher::gui {

/// The legend, and a chart of each metric in its section. It blocks.
void writeCharts(Html& html, Client& client, const Report& report, const std::atomic<bool>& isCanceled);

} // namespace thresher::gui
