#pragma once

#include "common/wire/host_report.h"

class QWidget;

namespace thresher::gui {

/// What a test or a check has found, the worst first, each behind a tick or a warning sign.
QWidget* makeFindingList(std::vector<Finding> findings);

} // namespace thresher::gui
