#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/servers/server_task_dialog.h"

class QTabWidget;
class QTreeWidget;

namespace thresher::gui {

class NoticeBar;
class SlotsPane;

/// The agents, the slots of the selected one, and what concerns them all.
class ServersPage : public QWidget {
    Q_OBJECT

public:
    explicit ServersPage(AppContext& app);

    void addServer();
    void showMasterLog();

private:
    QLayout* createButtons();
    [[nodiscard]] const api::AgentView* current() const;
    void listAgents();
    void showCurrent();
    /// `task` gives the words for its outcome.
    void perform(const QString& title, const std::function<QString(ServerCare&)>& task);
    void examine();
    void confirmRemoval(const std::string& name, bool isInUse);

    AppContext& m_app;
    Session& m_session;
    std::vector<api::AgentView> m_agents;
    /// The server to select once it is listed, which may be after its dialog has reported it.
    std::string m_justAdded;
    QTreeWidget* m_table;
    NoticeBar* m_notice;
    SlotsPane* m_slots;
    QTabWidget* m_views;
    /// Each action is enabled while its condition holds for the selected agent.
    std::vector<std::pair<QAction*, std::function<bool(const api::AgentView&)>>> m_actions;
};

} // namespace thresher::gui
