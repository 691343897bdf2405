#pragma once

#include "gui/pages/server_dialogs.h"

class QTreeWidget;

namespace thresher::gui {

class GpuChart;
class NoticeBar;

/// The agents, and the GPUs of the selected one: whose they are, and how busy, full and warm they have been.
class ServersPage : public QWidget {
    Q_OBJECT

public:
    explicit ServersPage(Session& session);

    void setAgents(std::vector<api::AgentView> agents);
    void addServer();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* createButtons();
    [[nodiscard]] const api::AgentView* current() const;
    void showCurrent();
    void showGpus(const std::vector<GpuStatus>& gpus, const ServerSettings& settings);
    void loadHistory();
    void perform(const QString& title, ServerTaskDialog::Task task);
    void examine();
    void confirmRemoval(const std::string& name, bool isInUse);

    Session& m_session;
    std::vector<api::AgentView> m_agents;
    /// To be selected once it is listed, which may be after its dialog has reported it.
    std::string m_justAdded;
    QTreeWidget* m_table;
    NoticeBar* m_notice;
    QLabel* m_facts;
    QWidget* m_gpuPane;
    QTreeWidget* m_gpus;
    std::array<GpuChart*, 3> m_charts;
    /// Each is enabled for the agents that its condition holds for.
    std::vector<std::pair<QAction*, std::function<bool(const api::AgentView&)>>> m_actions;
};

} // namespace thresher::gui
