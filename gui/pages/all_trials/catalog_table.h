#pragma once

#include "gui/look/frozen_table.h"
#include "gui/models/app_context.h"
#include "gui/models/catalog_model.h"

namespace thresher::gui {

class MarkActions;

/// The table of the trials of many experiments, with the commands for those that are selected.
class CatalogTable : public FrozenTable {
    Q_OBJECT

public:
    CatalogTable(AppContext& app, CatalogModel& model, ViewState& view);

    /// In the order in which they are shown.
    [[nodiscard]] std::vector<TrialId> selectedTrials() const;
    void openChooser(QWidget* anchor);

Q_SIGNALS:
    void trialsSelected();

private:
    [[nodiscard]] std::vector<int> selectedRows() const;
    void keepPlace();
    void restorePlace(bool hasOtherColumns);
    void updateActions();
    void stopSelected();

    AppContext& m_app;
    CatalogModel& m_model;
    ViewState& m_view;
    MarkActions* m_marks;
    QList<QAction*> m_forSelection;
    QAction* m_stop;
    /// While the rows change.
    std::set<TrialId> m_selected;
    std::optional<TrialId> m_current;
    QPoint m_scroll;
};

} // namespace thresher::gui
