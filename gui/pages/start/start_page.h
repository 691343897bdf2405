#pragma once

#include <QWidget>

namespace thresher::gui {

class AppContext;

/// Where a newcomer begins: their own project, the demo, an example, or a server. Once there are experiments, those
/// come first.
class StartPage : public QWidget {
    Q_OBJECT

public:
    struct Actions {
        QAction* openFolder = nullptr;
        QAction* openConfig = nullptr;
        QAction* runCommand = nullptr;
        QAction* runDemo = nullptr;
        QAction* addServer = nullptr;
        /// Lists the experiments, and opens one.
        AppContext* app = nullptr;
    };

    explicit StartPage(const Actions& actions);

Q_SIGNALS:
    void exampleWanted(const QString& name);

private:
    QLayout* makeOffers(const Actions& actions);
};

} // namespace thresher::gui
