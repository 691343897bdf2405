#include "gui/window/desktop_notices.h"

#include "gui/look/display.h"

#include <QApplication>
#include <QMenu>
#include <QProcess>
#include <QSettings>

namespace thresher::gui {

DesktopNotices::DesktopNotices(AppContext& app, QWidget* window)
    : QObject(window), m_app(app), m_window(window), m_tray(new QSystemTrayIcon(QApplication::windowIcon(), this)) {
    const auto raise = [window] {
        window->setWindowState(window->windowState().setFlag(Qt::WindowMinimized, false));
        window->raise();
        window->activateWindow();
    };
    auto* menu = new QMenu(window);
    menu->addAction(tr("Show the window"), this, raise);
    menu->addAction(tr("Quit"), &app, &AppContext::quitWanted);
    m_tray->setContextMenu(menu);
    connect(m_tray, &QSystemTrayIcon::activated, this, raise);
    connect(m_tray, &QSystemTrayIcon::messageClicked, this, raise);
    connect(&app, &AppContext::announced, this, &DesktopNotices::notify);
    connect(&app, &AppContext::experimentsChanged, this, &DesktopNotices::showCounts);
    // Later, because asking the desktop for its tray may take a while, and the window comes first.
    QTimer::singleShot(500, this, [this] {
        m_hasTray = QSystemTrayIcon::isSystemTrayAvailable();
        // Under X11 the icon also finds a panel that starts after the window, as one may at login.
        m_tray->setVisible(m_hasTray || QApplication::platformName() == "xcb");
    });
    showCounts();
}

bool DesktopNotices::areWanted() {
    return QSettings().value("notices", true).toBool();
}

void DesktopNotices::setWanted(bool areWanted) {
    QSettings().setValue("notices", areWanted);
}

void DesktopNotices::notify(const QString& title, const QString& text) {
    if (!areWanted() || (QApplication::activeWindow() != nullptr && !m_window->isMinimized())) {
        return;
    }
    // Desktops read markup in a notice's body. Angle brackets that only look alike keep it text on all of them.
    const QString body = text.left(300).replace('<', "‹").replace('>', "›").replace('&', "＆");
    // Some, such as GNOME, have no tray.
    if (m_hasTray) {
        m_tray->showMessage(title, body);
    } else {
        QProcess::startDetached("notify-send", {"--app-name=Thresher", "--", title, body});
    }
}

void DesktopNotices::showCounts() {
    std::int64_t running = 0;
    for (const api::ExperimentView& experiment : m_app.experiments().all()) {
        running += experiment.count(TrialState::Running);
    }
    if (const QString tip = tr("Thresher: %n trial(s) running", nullptr, static_cast<int>(running));
        tip != m_tray->toolTip()) {
        m_tray->setToolTip(tip);
    }
}

} // namespace thresher::gui
