#pragma once

#include "gui/models/app_context.h"
#include "gui/models/experiment_search.h"
#include "gui/models/view_state.h"

#include <QTreeView>

namespace thresher::gui {

class Refresher;

/// The table of experiments. Its columns fit their texts, and its order and choice of columns are kept in the view.
class ExperimentTable : public QTreeView {
    Q_OBJECT

public:
    ExperimentTable(AppContext& app, ExperimentSearch& found, ViewState& view);

    /// In the order of their rows.
    [[nodiscard]] std::vector<ExperimentId> selected() const;
    [[nodiscard]] std::vector<ExperimentId> listed() const;
    /// For the columns that can be hidden.
    [[nodiscard]] QList<QAction*> columnSwitches() const;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void takeSetUp();
    void fitColumns();
    /// Of the experiments on screen that have failed trials.
    void loadCrashes();

    ExperimentModel& m_experiments;
    ExperimentSearch& m_found;
    ViewState& m_view;
    std::map<int, QAction*> m_switches;
    Refresher* m_fitting;
    Refresher* m_crashes;
};

} // namespace thresher::gui
