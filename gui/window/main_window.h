#pragma once

#include "gui/window/session.h"

#include <QMainWindow>

class QLabel;
class QStackedWidget;

namespace thresher::gui {

class ExperimentList;
class ExperimentModel;
class ExperimentPage;
class NoticeBar;
class ServersPage;
class SshQuestions;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);

    /// Shows what the config would do, and offers to start it.
    void openConfig(const fs::path& file);
    void runDemo();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void createActions();
    void createPages();
    void chooseConfig();
    void onAttached(const api::Changes& everything);
    void onChanged(const api::Changes& changes);
    void reveal(const api::ExperimentView& experiment);
    void showCurrent();
    void showAgents(const std::vector<api::AgentView>& agents);
    void showError(const Message& error);
    /// Asks first where the action cannot be undone.
    void confirmAndApply(api::Action action);

    Session& m_session;
    ExperimentModel* m_experiments;
    ExperimentList* m_list;
    ExperimentPage* m_page;
    ServersPage* m_servers;
    SshQuestions* m_questions;
    QStackedWidget* m_pages;
    NoticeBar* m_notice;
    QLabel* m_agents;
    QAction* m_open = nullptr;
    QAction* m_demo = nullptr;
    QAction* m_showServers = nullptr;
    QAction* m_download = nullptr;
    std::map<api::Action, QAction*> m_actions;
    bool m_isAttached = false;
};

} // namespace thresher::gui
