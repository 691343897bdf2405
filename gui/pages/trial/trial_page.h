#pragma once

#include "gui/models/app_context.h"
#include "gui/models/view_state.h"
#include "gui/session/refresher.h"

#include <QWidget>

class QLabel;
class QTabWidget;
class QToolButton;
class QTreeWidget;

namespace thresher::gui {

class AnnotationForm;
class CheckpointsPane;
class CurvesPane;
class IdleGpuHint;
class LogView;
class MediaBoard;
class NoticeBar;
class OutputsPane;
class Symbol;
class TrialFacts;
class TrialStepper;
class ValuesPane;

/// One trial: a tab for each thing that it has made, beside what it was given and what it ran on.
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
    void load();
    void onLoaded(const Loaded& loaded);
    void showHeader(const api::ExperimentView& experiment);
    void showNotes();
    void showRuns(const std::vector<api::RunView>& runs);

    AppContext& m_app;
    api::TrialView m_trial;
    /// The user has come from another trial. From elsewhere, a trial that has crashed opens on its log.
    bool m_keepsTab = false;
    /// All trials of an experiment share it.
    ViewState* m_view;
    Symbol* m_colour;
    QLabel* m_title;
    QToolButton* m_star = nullptr;
    TrialStepper* m_stepper;
    QLabel* m_summary;
    QAction* m_kill = nullptr;
    QAction* m_stop = nullptr;
    QAction* m_revive = nullptr;
    NoticeBar* m_notice;
    IdleGpuHint* m_gpuHint;
    QTabWidget* m_tabs;
    CurvesPane* m_curves;
    ValuesPane* m_values;
    LogView* m_log;
    CheckpointsPane* m_checkpoints;
    OutputsPane* m_outputs;
    MediaBoard* m_media;
    QTreeWidget* m_runs;
    AnnotationForm* m_notes;
    TrialFacts* m_facts;
    Refresher* m_refresher;
};

} // namespace thresher::gui
