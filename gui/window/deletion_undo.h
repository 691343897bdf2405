#pragma once

#include "gui/models/app_context.h"

#include <QElapsedTimer>

namespace thresher::gui {

/// What this window has moved to the trash, so that Undo can bring it back, the latest first.
class DeletionUndo : public QObject {
    Q_OBJECT

public:
    DeletionUndo(AppContext& app, QObject* parent);

    [[nodiscard]] bool canUndo() const { return !m_steps.empty(); }
    void undo();

Q_SIGNALS:
    /// With the names of all that the latest step has deleted so far.
    void deleted(const QStringList& names);
    void undone();

private:
    void onMovedToTrash(const api::ExperimentView& experiment);

    AppContext& m_app;
    std::vector<std::vector<api::ExperimentView>> m_steps;
    QElapsedTimer m_sinceLast;
};

} // namespace thresher::gui
