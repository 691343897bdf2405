#pragma once

#include "gui/window/desk.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The queue of downloads, and what can be done with the selected one.
class DownloadsView : public QWidget {
    Q_OBJECT

public:
    explicit DownloadsView(Desk& desk);

private:
    void follow();

    Desk& m_desk;
    QTreeWidget* m_table;
    QLabel* m_detail;
    Placeholder* m_placeholder;
    /// Each is shown for the downloads that its condition holds for.
    std::vector<std::pair<QWidget*, std::function<bool(const Download&)>>> m_buttons;
};

} // namespace thresher::gui
