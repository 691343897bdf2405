#include "gui/pages/servers/server_dialog_layout.h"

#include "gui/look/widgets.h"

#include <QDialog>

namespace thresher::gui {

QVBoxLayout* serverDialogColumn(QDialog& dialog, const QString& title, int lines) {
    dialog.setWindowTitle(title);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(16, 16, 16, 16);
    column->setSpacing(10);
    column->addWidget(new LineLabel(TextRole::Title, title));
    dialog.resize(dialog.fontMetrics().averageCharWidth() * 104, dialog.fontMetrics().height() * lines);
    return column;
}

} // namespace thresher::gui
