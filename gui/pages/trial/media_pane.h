#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The media that a trial has reported. One is fetched from its server when it is opened, in the desktop's own viewer.
class MediaPane : public QWidget {
    Q_OBJECT

public:
    explicit MediaPane(AppContext& app);

    /// Also after each change of that trial.
    void setTrial(TrialId trial);

private:
    void list();
    void open();

    AppContext& m_app;
    TrialId m_trial{};
    std::vector<api::MediaView> m_media;
    /// Places in `m_media`, by row.
    std::vector<std::size_t> m_shown;
    QLineEdit* m_search;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
    QLabel* m_summary;
    QAction* m_open;
    Refresher* m_refresher;
};

} // namespace thresher::gui
