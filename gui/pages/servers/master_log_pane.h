#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

namespace thresher::gui {

/// The end of the master's log.
class MasterLogPane : public QWidget {
    Q_OBJECT

public:
    explicit MasterLogPane(AppContext& app);

private:
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
