#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The trials that wait for a slot, each with its reason.
class QueuePane : public QWidget {
    Q_OBJECT

public:
    explicit QueuePane(AppContext& app);

private:
    void list(const api::Trials& waiting);

    AppContext& m_app;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
