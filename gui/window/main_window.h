#pragma once

#include "gui/pages/start_page.h"
#include "gui/window/desk.h"
#include "gui/window/places.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace thresher::gui {

class DraftShelf;
class ExperimentActions;
class Meanwhile;
class NoticeBar;
class Sidebar;

/// The frame: the sidebar, the page that it leads to, and the bar for trouble. main_window_commands.cpp has the menus,
/// and what opens files.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Desk& desk);

    /// A config, a script or a project's folder, in the editor.
    void openPath(const QString& path);
    void runDemo();
    void goTo(const Place& place);
    /// Closes it, after saying what will go on.
    void leave();

Q_SIGNALS:
    /// Another window must be made for it.
    void languageChanged();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void createMenus();
    void createViewMenu();
    void followDesk();
    /// Pages are made when they are first wanted, which keeps the start quick. Null if the place is gone.
    QWidget* pageFor(const Place& place);
    void dropPagesOfIds();
    QWidget* makePage(Place::Kind kind);
    void goBack();
    void showPlaces();
    void showAgents();
    void showError(const Message& error);
    /// `read` is called on another thread. The block is then applied to what it gives.
    void openDraft(std::function<Draft()> read, const std::optional<Block>& block = {});
    void fork(ExperimentId id, const std::optional<Block>& block);
    void applyBlock(const QString& file, const Block& block);
    void choosePath(bool isFolder);
    [[nodiscard]] QString placeKey() const;

    Desk& m_desk;
    Sidebar* m_sidebar;
    QStackedWidget* m_pages;
    DraftShelf* m_drafts;
    NoticeBar* m_notice;
    /// It goes by itself once all servers are back.
    QString m_offlineNotice;
    /// It stays until it is dismissed, whatever the page.
    NoticeBar* m_summary;
    Meanwhile* m_meanwhile;
    QLabel* m_agents;
    ExperimentActions* m_experimentActions;
    StartPage::Actions m_actions;
    std::map<Place::Kind, QWidget*> m_made;
    /// The last is the current one.
    std::vector<Place> m_history;
};

} // namespace thresher::gui
