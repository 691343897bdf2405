#pragma once

#include "gui/models/app_context.h"
#include "gui/models/catalog_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace thresher::gui {

class CatalogGroups;
class CatalogTable;
class Placeholder;

/// One table of the trials and jobs of all experiments, of a project's, or of some.
class AllTrialsPage : public QWidget {
    Q_OBJECT

public:
    explicit AllTrialsPage(AppContext& app);

    void showExperiments(const std::vector<ExperimentId>& experiments);
    [[nodiscard]] CatalogModel& model() const { return *m_model; }

private:
    void followScope();
    void showStatus();
    void compare();

    AppContext& m_app;
    ViewState* m_view;
    TrialCatalog* m_catalog;
    CatalogModel* m_model;
    CatalogTable* m_table;
    CatalogGroups* m_groups;
    QComboBox* m_scope;
    /// What each choice of `m_scope` stores in the view: nothing, a project, or the ids of experiments.
    std::vector<Json> m_scopes;
    QLabel* m_status;
    QPushButton* m_columns;
    QPushButton* m_compare;
    Placeholder* m_placeholder;
};

} // namespace thresher::gui
