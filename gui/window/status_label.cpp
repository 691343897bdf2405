#include "gui/window/status_label.h"

#include "gui/look/display.h"

namespace thresher::gui {
namespace {

/// A login node counts the slots of its running jobs.
api::AgentView withItsJobs(api::AgentView server, const std::vector<api::AgentView>& agents) {
    for (const api::AgentView& node : agents) {
        if (node.server.cluster == server.server.name && (!node.report.closure || node.busySlots > 0)) {
            server.kind = node.kind;
            server.slots += node.slots;
            server.busySlots += node.busySlots;
        }
    }
    return server;
}

} // namespace

StatusLabel::StatusLabel(AppContext& app) : LineLabel(TextRole::Caption, tr("Connecting to the master…")), m_app(app) {
    setContentsMargins(8, 0, 8, 0);
    connect(&app, &AppContext::agentsChanged, this, &StatusLabel::showAgents);
    connect(&app.session(), &Session::masterStopped, this, [this](const Message& why) {
        setText(why.code == "master.unavailable" ? tr("Waiting for the master…") : tr("No master is running."));
    });
    if (app.isAttached()) {
        showAgents();
    }
}

void StatusLabel::showAgents() {
    QStringList parts;
    if (const QString master = m_app.remoteMaster(); !master.isEmpty()) {
        parts << tr("Master: %1").arg(master);
    }
    const auto agents = m_app.agents();
    for (const api::AgentView& agent : agents) {
        const QString away = agent.problem ? tr("offline") : tr("connecting…");
        if (agent.server.cluster.empty()) {
            parts << nameText(agent) + ": " + (agent.isConnected ? slotsText(withItsJobs(agent, agents)) : away);
        }
    }
    setText(parts.join("   ·   "));
}

} // namespace thresher::gui
