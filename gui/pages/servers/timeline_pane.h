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

private:
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
