#pragma once

#include "gui/models/app_context.h"

#include <QSystemTrayIcon>

namespace thresher::gui {

/// The icon in the tray, and the desktop's notices of what ends while the user looks elsewhere.
class DesktopNotices : public QObject {
    Q_OBJECT

public:
    DesktopNotices(AppContext& app, QWidget* window);

    [[nodiscard]] static bool areWanted();
    static void setWanted(bool areWanted);

private:
    void notify(const QString& title, const QString& text);
    void showCounts();

    AppContext& m_app;
    QWidget* m_window;
    QSystemTrayIcon* m_tray;
    /// From the start. In a panel that comes later, Qt would draw balloons of its own in place of the desktop's
    /// notices.
    bool m_hasTray = false;
};

} // namespace thresher::gui
