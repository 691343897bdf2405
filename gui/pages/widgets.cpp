#include "gui/pages/widgets.h"

#include <QHeaderView>
#include <QTreeView>

namespace thresher::gui {

QLabel* makeLabel(TextRole role, const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long word of the user's must not widen the window.
    label->setMinimumWidth(1);
    if (role == TextRole::Heading) {
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * 1.45);
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
    } else if (role == TextRole::Caption) {
        label->setForegroundRole(QPalette::PlaceholderText);
    }
    return label;
}

void setUpTable(QTreeView& table) {
    table.setRootIsDecorated(false);
    table.setUniformRowHeights(true);
    table.setAlternatingRowColors(true);
    table.setAllColumnsShowFocus(true);
    table.setIconSize({10, 10});
    table.header()->setResizeContentsPrecision(50);
}

} // namespace thresher::gui
