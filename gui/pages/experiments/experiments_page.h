#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace thresher::gui {

struct BulkOutcome;
class ExperimentActions;
class ExperimentSearch;
class ExperimentTable;
class NoticeBar;
class Placeholder;
class ViewState;

/// All experiments, to search through and to act on.
class ExperimentsPage : public QWidget {
    Q_OBJECT

public:
    /// `open` is the action that opens a config.
    ExperimentsPage(AppContext& app, ExperimentActions& actions, QAction* open);

Q_SIGNALS:
    /// One table of the trials of these experiments: the selected ones, or else all that are listed.
    void trialsWanted(const std::vector<thresher::ExperimentId>& experiments);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeFilters();
    /// The view is what holds the filter, and the fields follow it.
    void applyFilter();
    void showProjects();
    void refresh();
    void showOutcome(const BulkOutcome& outcome);
    [[nodiscard]] std::vector<TrialId> bestOfSelected() const;

    AppContext& m_app;
    ExperimentActions& m_actions;
    QAction* m_open;
    ViewState* m_view;
    ExperimentSearch* m_found;
    ExperimentTable* m_table;
    QLabel* m_count;
    QLineEdit* m_search;
    QComboBox* m_state;
    QComboBox* m_project;
    QCheckBox* m_archived;
    QAction* m_trials;
    QAction* m_compare;
    QPushButton* m_change = nullptr;
    NoticeBar* m_outcome;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
