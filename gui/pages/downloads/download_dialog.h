#pragma once

#include "gui/models/app_context.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;
class QTreeWidget;

namespace thresher::gui {

class CheckpointTable;
class Placeholder;

/// Chooses checkpoints of an experiment and files of those, and puts them into the queue.
class DownloadDialog : public QDialog {
    Q_OBJECT

public:
    /// The dialog begins with that checkpoint if one is named, else with the best of `trial`, else with the best of
    /// all.
    DownloadDialog(AppContext& app, api::ExperimentView experiment, std::optional<TrialId> trial,
                   std::string checkpoint, QWidget* parent);

private:
    enum class Which : std::uint8_t { Best, Latest, Any };

    void load();
    void listCheckpoints();
    void listFiles();
    void showNeed();

    /// With only the ticked files.
    [[nodiscard]] std::vector<Download> chosen() const;

    AppContext& m_app;
    api::ExperimentView m_experiment;
    std::optional<TrialId> m_trial;
    std::string m_named;
    /// The checkpoints that are still stored, best first.
    std::vector<api::CheckpointView> m_stored;
    std::vector<const api::CheckpointView*> m_listed;
    std::set<std::string> m_leftOut;
    QComboBox* m_which;
    QComboBox* m_whose;
    QSpinBox* m_top;
    CheckpointTable* m_table;
    Placeholder* m_placeholder;
    QTreeWidget* m_files;
    QLineEdit* m_folder;
    QLabel* m_need;
    QPushButton* m_download;
    int m_checks = 0;
};

} // namespace thresher::gui
