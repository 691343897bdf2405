#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The files that a trial has written, to download or delete.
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

    /// The selected files, or else all that the search finds.
    [[nodiscard]] std::vector<const api::OutputFile*> chosen() const;

    AppContext& m_app;
    api::TrialView m_trial;
    std::vector<api::OutputFile> m_files;
    std::vector<const api::OutputFile*> m_found;
    QLineEdit* m_search;
    QLineEdit* m_folder;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
    QLabel* m_summary;
    QAction* m_download;
    QAction* m_delete;
    Refresher* m_refresher;
};

} // namespace thresher::gui
