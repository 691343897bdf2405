#pragma once

#include "gui/look/widgets.h"
#include "gui/models/app_context.h"

namespace thresher::gui {

/// The status bar's line: each server with its busy slots, or why there is no master.
class StatusLabel : public LineLabel {
    Q_OBJECT

public:
    explicit StatusLabel(AppContext& app);

private:
    void showAgents();

    AppContext& m_app;
};

} // namespace thresher::gui
