#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

namespace thresher::gui {

/// Which trial ran on which slot, over the last hour, day or week.
class TimelinePane : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePane(AppContext& app);

    /// Leaves out the slots of all other servers.
    void showOnly(const std::string& server);

private:
    /// Empty for all.
    std::string m_server;
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
