#pragma once

#include "gui/models/app_context.h"

#include <QDialog>

class QTreeWidget;

namespace thresher::gui {

class Placeholder;

/// The deleted experiments, to restore or to remove for good.
class TrashDialog : public QDialog {
    Q_OBJECT

public:
    TrashDialog(AppContext& app, QWidget* parent);

private:
    void load();
    void apply(ExperimentId id, api::Action action);
    [[nodiscard]] const api::ExperimentView& current() const;

    AppContext& m_app;
    std::vector<api::ExperimentView> m_trashed;
    QTreeWidget* m_table;
    Placeholder* m_placeholder;
    QAction* m_restore;
    QAction* m_purge;
};

} // namespace thresher::gui
