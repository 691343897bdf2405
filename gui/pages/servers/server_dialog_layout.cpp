#include "gui/pages/servers/server_dialog_layout.h"

#include "gui/look/widgets.h"

#include <QDialog>

namespace thresher::gui {

QVBoxLayout* serverDialogColumn(QDialog& dialog, const QString& title) {
    dialog.setWindowTitle(title);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(16, 16, 16, 16);
    column->setSpacing(10);
    column->setSizeConstraint(QLayout::SetFixedSize);
    QLabel* heading = makeLabel(TextRole::Title, title);
    heading->setFixedWidth(dialog.fontMetrics().averageCharWidth() * 92);
    column->addWidget(heading);
    return column;
}

} // namespace thresher::gui
