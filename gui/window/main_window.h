#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/start/start_page.h"
#include "gui/window/place.h"

#include <QMainWindow>

namespace thresher::gui {

class AwaySummary;
class DeletionUndo;
class DraftOpener;
class PageStack;

/// The frame. It lays out and connects the menus, the sidebar, the notices, the pages and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(AppContext& app);

    /// A config, a script or a project's folder, in the editor.
    void openPath(const QString& path);
    void runDemo();
    void goTo(const Place& place);
    /// Closes the window, after saying which experiments will go on.
    void leave();

Q_SIGNALS:
    /// A window keeps its language, so a new one must be made.
    void languageChanged();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    StartPage::Actions makeStartActions();
    void openJobDialog(std::optional<ExperimentId> earlier);
    QWidget* makeSidebar();
    QWidget* makeNoticeArea(QWidget* pages);
    void openDownloadDialog(ExperimentId id, std::optional<TrialId> trial, const std::string& checkpoint);
    void resetLayout();
    /// Unless the user has gone elsewhere while the master was being attached.
    void returnToLastPlace();
    [[nodiscard]] QString lastPlaceKey() const;

    AppContext& m_app;
    AwaySummary* m_awaySummary;
    DeletionUndo* m_deletions;
    PageStack* m_pages = nullptr;
    DraftOpener* m_opener = nullptr;
};

} // namespace thresher::gui
