#pragma once

#include "gui/models/block.h"

#include <QListWidget>
#include <QTimer>

namespace thresher::gui {

/// The places of the window. A block that is held over a config opens it, and can be dropped on it.
class Sidebar : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        /// Empty for a heading.
        QString place;
        QString text;
        QIcon icon;
        QString badge;
        bool takesBlocks = false;
    };

    Sidebar();

    void setEntries(const std::vector<Entry>& entries, const QString& current);

Q_SIGNALS:
    void placeChosen(const QString& place);
    void blockDropped(const QString& place, const thresher::gui::Block& block);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QString m_current;
    QString m_heldOver;
    QTimer m_holding;
};

} // namespace thresher::gui
