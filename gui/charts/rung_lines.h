#pragma once

#include "gui/charts/curve_content.h"
#include "gui/client/client.h"

namespace thresher::gui {

/// Where the rungs stand on each abscissa that the charts may have. A rung that the trials reach at different places
/// has no line there. It blocks, so it is for another thread.
RungLines rungLinesOf(Client& client, const CurveContent& content);

} // namespace thresher::gui
