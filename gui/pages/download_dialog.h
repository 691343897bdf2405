#pragma once

#include "gui/window/session.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QTreeWidget;

namespace thresher::gui {

/// Lists an experiment's stored checkpoints, best first, and downloads one. Closing it cancels the download.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts with the best checkpoint of `trial` selected if it has any, else with the best of all.
    DownloadDialog(Session& session, const api::ExperimentView& experiment, std::optional<TrialId> trial,
                   QWidget* parent);
    ~DownloadDialog() override;

private:
    /// Shared with the thread that downloads.
    struct Transfer {
        std::atomic<int> permille = 0;
        std::atomic<bool> isCanceled = false;
    };

    void list(std::vector<Checkpoint> checkpoints, bool smallerIsBetter, std::optional<TrialId> trial);
    void followSelection();
    void browse();
    void download();
    void finish(const Message& error, const fs::path& folder);
    [[nodiscard]] const Checkpoint* selected() const;
    [[nodiscard]] fs::path target() const;

    Session& m_session;
    std::vector<Checkpoint> m_checkpoints;
    std::shared_ptr<Transfer> m_transfer;
    QTreeWidget* m_table;
    QLineEdit* m_folder;
    QCheckBox* m_overwrite;
    QProgressBar* m_progress;
    QLabel* m_status;
    QPushButton* m_downloadButton = nullptr;
    QTimer m_timer;
};

} // namespace thresher::gui
