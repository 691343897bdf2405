#pragma once

#include <QWidget>

namespace thresher::gui {

/// What the window shows while no experiment is selected.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage(QAction& open, QAction& demo);
};

} // namespace thresher::gui
