#pragma once

#include "gui/window/desk.h"
#include "gui/window/refresher.h"

#include <QWidget>

class QTreeWidget;

namespace thresher::gui {

// The tabs of the servers' page that are about all servers together.

/// The trials that wait for a slot, each with its reason.
class QueuePane : public QWidget {
    Q_OBJECT

public:
    explicit QueuePane(Desk& desk);

private:
    void list(const api::Trials& waiting);

    Desk& m_desk;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
    Refresher* m_refresher = nullptr;
};

class TimelinePane : public QWidget {
    Q_OBJECT

public:
    explicit TimelinePane(Desk& desk);

private:
    Refresher* m_refresher = nullptr;
};

/// What checkpoints and outputs take on each server, by experiment, and what is free there.
class DiskPane : public QWidget {
    Q_OBJECT

public:
    explicit DiskPane(Desk& desk);

private:
    void list(const api::DiskUse& use);

    Desk& m_desk;
    QTreeWidget* m_table;
    Refresher* m_refresher = nullptr;
};

class MasterLogPane : public QWidget {
    Q_OBJECT

public:
    explicit MasterLogPane(Desk& desk);

private:
    Refresher* m_refresher = nullptr;
};

} // namespace thresher::gui
