#pragma once

#include "gui/pages/shared/bulk_change.h"

#include <QAction>

namespace thresher::gui {

/// What can be done to one experiment or to many, for menus, buttons and shortcuts alike.
class ExperimentActions : public QObject {
    Q_OBJECT

public:
    ExperimentActions(AppContext& app, QWidget* window);

    /// The one that is on screen or selected, and the trial that is selected in it.
    void setTarget(std::optional<ExperimentId> experiment, std::optional<TrialId> trial = {});
    void setTargets(std::vector<ExperimentId> experiments);
    /// Without asking.
    void applyToMany(const std::vector<ExperimentId>& experiments, api::Action action);

    /// With separators.
    [[nodiscard]] const QList<QAction*>& all() const { return m_all; }
    /// Those that take several experiments.
    [[nodiscard]] const QList<QAction*>& ofMany() const { return m_ofMany; }
    [[nodiscard]] QAction* action(api::Action action) const { return m_changes.at(action); }
    [[nodiscard]] QAction* fork() const { return m_fork; }
    [[nodiscard]] QAction* runAgain() const { return m_runAgain; }
    [[nodiscard]] QAction* searchFromHere() const { return m_searchFromHere; }
    [[nodiscard]] QAction* download() const { return m_download; }

Q_SIGNALS:
    void changedMany(const thresher::gui::BulkOutcome& outcome);

private:
    /// For a dialog to call with its request. It holds the targets of now.
    [[nodiscard]] std::function<void(BulkRequest)> applier();
    void enable();
    /// Asks first where the action cannot be undone.
    void confirmAndApply(api::Action action);

    AppContext& m_app;
    QWidget* m_window;
    std::vector<ExperimentId> m_targets;
    /// The target, if there is exactly one.
    ExperimentId m_experiment{};
    std::optional<TrialId> m_trial;
    std::map<api::Action, QAction*> m_changes;
    QAction* m_fork;
    QAction* m_download;
    QAction* m_runAgain;
    QAction* m_searchFromHere;
    QAction* m_report;
    QAction* m_tensorBoard;
    QAction* m_move;
    QAction* m_label;
    QList<QAction*> m_all;
    QList<QAction*> m_ofMany;
};

} // namespace thresher::gui
