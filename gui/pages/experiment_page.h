#pragma once

#include "gui/models/trial_model.h"
#include "gui/window/session.h"

#include <QWidget>

class QLabel;
class QSortFilterProxyModel;
class QTabWidget;
class QTreeView;

namespace thresher::gui {

class CurvesPane;
class LogView;
class NoticeBar;

/// One experiment: its state, curves, logs and trials. The selection in the table drives the others.
class ExperimentPage : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentPage(Session& session);

    /// Call with each change of the experiment, too.
    void setExperiment(const api::ExperimentView& experiment);
    [[nodiscard]] std::optional<TrialId> selectedTrial() const;

private:
    void loadTrials();
    void applyTrials(const std::vector<Trial>& trials);
    void followSelection();
    void showLiveLines();
    [[nodiscard]] QString summary() const;

    Session& m_session;
    api::ExperimentView m_experiment;
    TrialModel* m_trials;
    QSortFilterProxyModel* m_sorted;
    QLabel* m_title;
    QLabel* m_summary;
    NoticeBar* m_notice;
    QTabWidget* m_tabs;
    CurvesPane* m_curves;
    LogView* m_log;
    QTreeView* m_table;
};

} // namespace thresher::gui
