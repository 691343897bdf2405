#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace thresher::gui {

class OutputPreview;
class OutputTree;
class Placeholder;

/// The files that a trial has written, to look into, download or delete.
class OutputsPane : public QWidget {
    Q_OBJECT

public:
    explicit OutputsPane(AppContext& app);

    /// Also after each change of that trial.
    void setTrial(const api::TrialView& trial);

private:
    void list();
    void download();
    void confirmDeletion();

    AppContext& m_app;
    api::TrialView m_trial;
    std::vector<api::OutputFile> m_files;
    QLineEdit* m_search;
    QLineEdit* m_folder;
    OutputTree* m_tree;
    OutputPreview* m_preview;
    Placeholder* m_placeholder;
    QLabel* m_summary;
    QAction* m_download;
    QAction* m_delete;
    Refresher* m_refresher;
};

} // namespace thresher::gui
