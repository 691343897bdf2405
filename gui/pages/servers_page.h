#pragma once

#include "gui/pages/server_dialogs.h"
#include "gui/window/desk.h"
#include "gui/window/refresher.h"

class QTreeWidget;

namespace thresher::gui {

class GpuChart;
class NoticeBar;
class SlotTiles;

/// The agents, the slots of the selected one, and what concerns them all.
class ServersPage : public QWidget {
    Q_OBJECT

public:
    explicit ServersPage(Desk& desk);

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

    Desk& m_desk;
    Session& m_session;
    std::vector<api::AgentView> m_agents;
    /// To be selected once it is listed, which may be after its dialog has reported it.
    std::string m_justAdded;
    QTreeWidget* m_table;
    NoticeBar* m_notice;
    SlotTiles* m_tiles;
    std::array<GpuChart*, 3> m_charts;
    QWidget* m_history;
    Placeholder* m_noSlots = nullptr;
    Refresher* m_refresher = nullptr;
    /// Each is enabled for the agents that its condition holds for.
    std::vector<std::pair<QAction*, std::function<bool(const api::AgentView&)>>> m_actions;
};

} // namespace thresher::gui
