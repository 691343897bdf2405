#pragma once

#include "gui/window/desk.h"

#include <QSystemTrayIcon>

namespace thresher::gui {

/// The icon in the tray, and the desktop's notices of what ends while the user looks elsewhere.
class DesktopNotices : public QObject {
    Q_OBJECT

public:
    DesktopNotices(Desk& desk, QWidget* window);

    [[nodiscard]] static bool areWanted();
    static void setWanted(bool areWanted);

private:
    void notify(const QString& title, const QString& text);
    void showCounts();

    Desk& m_desk;
    QWidget* m_window;
    QSystemTrayIcon* m_tray;
};

} // namespace thresher::gui
