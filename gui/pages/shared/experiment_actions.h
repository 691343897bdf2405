#pragma once

#include "gui/models/app_context.h"

#include <QAction>

namespace thresher::gui {

/// What can be done to an experiment, for menus, buttons and shortcuts alike.
class ExperimentActions : public QObject {
    Q_OBJECT

public:
    ExperimentActions(AppContext& app, QWidget* window);

    /// The one that is on screen or selected, and the trial that is selected in it.
    void setTarget(std::optional<ExperimentId> experiment, std::optional<TrialId> trial = {});

    /// With separators.
    [[nodiscard]] const QList<QAction*>& all() const { return m_all; }
    [[nodiscard]] QAction* action(api::Action action) const { return m_changes.at(action); }
    [[nodiscard]] QAction* fork() const { return m_fork; }
    [[nodiscard]] QAction* runAgain() const { return m_runAgain; }
    [[nodiscard]] QAction* searchFromHere() const { return m_searchFromHere; }
    [[nodiscard]] QAction* download() const { return m_download; }

private:
    void enable();
    /// Asks first where the action cannot be undone.
    void confirmAndApply(api::Action action);

    AppContext& m_app;
    QWidget* m_window;
    ExperimentId m_experiment{};
    std::optional<TrialId> m_trial;
    std::map<api::Action, QAction*> m_changes;
    QAction* m_fork;
    QAction* m_download;
    QAction* m_runAgain;
    QAction* m_searchFromHere;
    QList<QAction*> m_all;
};

} // namespace thresher::gui
