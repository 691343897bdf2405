#pragma once

#include "gui/editor/block_edits.h"
#include "gui/models/app_context.h"

#include <QTreeWidget>

namespace thresher::gui {

/// The blocks to drag into a config. The best trial and checkpoint of the latest experiments are among them.
class BlockPalette : public QTreeWidget {
    Q_OBJECT

public:
    explicit BlockPalette(AppContext& app);

Q_SIGNALS:
    /// By a double click or Enter, for those who do not drag.
    void chosen(const thresher::gui::Block& block);

protected:
    [[nodiscard]] QStringList mimeTypes() const override;
    [[nodiscard]] QMimeData* mimeData(const QList<QTreeWidgetItem*>& items) const override;

private:
    QTreeWidgetItem* addGroup(const QString& title);
    void offerResults(AppContext& app);
};

} // namespace thresher::gui
