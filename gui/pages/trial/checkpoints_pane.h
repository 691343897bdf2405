#pragma once

#include "gui/models/app_context.h"

#include <QWidget>

namespace thresher::gui {

class CheckpointTable;
class Placeholder;

/// A trial's stored checkpoints, and what can be done with one. The best is chosen until the user picks another.
class CheckpointsPane : public QWidget {
    Q_OBJECT

public:
    explicit CheckpointsPane(AppContext& app);

    /// Oldest first. `best` is a UUID, or empty.
    void setCheckpoints(std::vector<api::CheckpointView> checkpoints, const std::string& best);

Q_SIGNALS:
    /// One was pinned or unpinned.
    void changed();

private:
    [[nodiscard]] const api::CheckpointView* current() const;
    void showActions();

    std::vector<api::CheckpointView> m_stored;
    /// By its UUID, since clean-up may remove a row above it.
    std::string m_picked;
    CheckpointTable* m_table;
    Placeholder* m_placeholder;
    QList<QAction*> m_actions;
    QAction* m_pin = nullptr;
};

} // namespace thresher::gui
