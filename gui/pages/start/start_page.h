#pragma once

#include <QWidget>

namespace thresher::gui {

/// Where a newcomer begins: their own project, the demo, an example, or a server.
class StartPage : public QWidget {
    Q_OBJECT

public:
    struct Actions {
        QAction* openFolder = nullptr;
        QAction* openConfig = nullptr;
        QAction* runCommand = nullptr;
        QAction* runDemo = nullptr;
        QAction* addServer = nullptr;
    };

    explicit StartPage(const Actions& actions);

Q_SIGNALS:
    void exampleWanted(const QString& name);
};

} // namespace thresher::gui
