#pragma once

#include "gui/models/app_context.h"
#include "gui/pages/servers/server_task_dialog.h"
#include "gui/session/refresher.h"

class QTreeWidget;

namespace thresher::gui {

class GpuChart;
class NoticeBar;
class Placeholder;
class SlotTiles;

/// The agents, the slots of the selected one, and what concerns them all.
class ServersPage : public QWidget {
    Q_OBJECT

public:
    explicit ServersPage(AppContext& app);

    void addServer();

private:
    QLayout* createButtons();
    [[nodiscard]] const api::AgentView* current() const;
    void listAgents();
    void showCurrent();
    void loadSlots();
    void perform(const QString& title, ServerTaskDialog::Task task);
    void examine();
    void confirmRemoval(const std::string& name, bool isInUse);

    AppContext& m_app;
    Session& m_session;
    std::vector<api::AgentView> m_agents;
    /// The server to select once it is listed, which may be after its dialog has reported it.
    std::string m_justAdded;
    QTreeWidget* m_table;
    NoticeBar* m_notice;
    SlotTiles* m_tiles;
    std::array<GpuChart*, 3> m_charts;
    QWidget* m_history;
    Placeholder* m_noSlots = nullptr;
    Refresher* m_refresher = nullptr;
    /// Each action is enabled while its condition holds for the selected agent.
    std::vector<std::pair<QAction*, std::function<bool(const api::AgentView&)>>> m_actions;
};

} // namespace thresher::gui
