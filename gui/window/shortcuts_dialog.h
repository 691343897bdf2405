#pragma once

#include <QDialog>

class QMenuBar;

namespace thresher::gui {

/// The keys of the menus, as they are, and those of the editor.
class ShortcutsDialog : public QDialog {
    Q_OBJECT

public:
    ShortcutsDialog(const QMenuBar& menus, QWidget* parent);
};

} // namespace thresher::gui
