#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The queue of downloads, and what can be done with the selected one.
class DownloadsView : public QWidget {
    Q_OBJECT

public:
    explicit DownloadsView(AppContext& app);

private:
    void follow();

    AppContext& m_app;
    QTreeWidget* m_table;
    QLabel* m_detail;
    Placeholder* m_placeholder;
    /// Each is shown for the downloads that its condition holds for.
    std::vector<std::pair<QWidget*, std::function<bool(const Download&)>>> m_buttons;
};

} // namespace thresher::gui
