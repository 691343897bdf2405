#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QTreeWidget;

namespace thresher::gui {

/// What checkpoints and outputs take on each server, by experiment, and what is free there.
class DiskPane : public QWidget {
    Q_OBJECT

public:
    explicit DiskPane(AppContext& app);

private:
    void list(const api::DiskUse& use);

    AppContext& m_app;
    QTreeWidget* m_table;
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
