#pragma once

#include "gui/models/app_context.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTabWidget;
class QTreeWidget;

namespace thresher::gui {

class CheckpointTable;
class CurvesPane;
class LogView;
class NoticeBar;
class MediaPane;
class OutputsPane;
class Placeholder;
class Symbol;

/// One trial: its metrics, log, checkpoints, outputs and runs, beside what it was given and what it ran on.
class TrialPage : public QWidget {
    Q_OBJECT

public:
    explicit TrialPage(AppContext& app);

    void setTrial(TrialId id);

Q_SIGNALS:
    /// The trial's experiment has been deleted.
    void gone();

private:
    struct Loaded;

    QLayout* makeHeader();
    QWidget* makeCheckpoints();
    QWidget* makeFacts();
    void load();
    void onLoaded(const Loaded& loaded);
    void showFacts(const Loaded& loaded);
    void showRuns(const std::vector<api::RunView>& runs);
    void showCheckpoints();

    AppContext& m_app;
    api::TrialView m_trial;
    std::vector<api::CheckpointView> m_stored;
    std::string m_bestCheckpoint;
    Symbol* m_colour;
    QLabel* m_title;
    QLabel* m_summary;
    QAction* m_kill = nullptr;
    QAction* m_stop = nullptr;
    QAction* m_revive = nullptr;
    NoticeBar* m_notice;
    QTabWidget* m_tabs;
    CurvesPane* m_curves;
    LogView* m_log;
    OutputsPane* m_outputs;
    MediaPane* m_media;
    CheckpointTable* m_checkpoints;
    Placeholder* m_noCheckpoints;
    QTreeWidget* m_runs;
    QTreeWidget* m_hyperparameters;
    QTreeWidget* m_options;
    QLabel* m_optionsTitle;
    QTreeWidget* m_facts;
    QLineEdit* m_command;
    Refresher* m_refresher;
};

} // namespace thresher::gui
