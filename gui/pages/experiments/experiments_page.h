#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;
class QTreeView;

namespace thresher::gui {

class ExperimentActions;
class Placeholder;

/// All experiments, to search through.
class ExperimentsPage : public QWidget {
    Q_OBJECT

public:
    /// `open` is the action that opens a config.
    ExperimentsPage(AppContext& app, ExperimentActions& actions, QAction* open);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] std::vector<TrialId> bestOfSelected() const;

    AppContext& m_app;
    ExperimentActions& m_actions;
    QAction* m_open;
    ExperimentSearch* m_found;
    QTreeView* m_table;
    QLineEdit* m_search;
    QCheckBox* m_archived;
    QAction* m_compare;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
