#pragma once

#include "gui/models/app_context.h"

#include <QTreeWidget>

namespace thresher::gui {

/// Checkpoints as rows, which can be dragged into a config.
class CheckpointTable : public QTreeWidget {
    Q_OBJECT

public:
    CheckpointTable(const QString& name, const QStringList& columns);

    /// The row keeps the UUID of its checkpoint, for dragging.
    QTreeWidgetItem* setRow(int row, const api::CheckpointView& checkpoint, const QStringList& cells);

    static QStringList usualColumns();
    static QStringList cellsOf(const api::CheckpointView& checkpoint);

protected:
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;
};

/// Asks for a model's name, and adds the checkpoint to it as its next version.
void offerToRegister(AppContext& app, const api::CheckpointView& checkpoint, QWidget* parent);

} // namespace thresher::gui
