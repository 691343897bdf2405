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
    void refresh();

    AppContext& m_app;
    QTreeWidget* m_table;
    QLabel* m_detail;
    Placeholder* m_placeholder;
    /// Each button is shown while its condition holds for the selected download.
    std::vector<std::pair<QWidget*, std::function<bool(const Download&)>>> m_buttons;
};

} // namespace thresher::gui
