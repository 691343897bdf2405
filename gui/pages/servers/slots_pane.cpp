#include "gui/pages/servers/slots_pane.h"

#include "gui/charts/gpu_chart.h"
#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/pages/servers/slot_tiles.h"
#include "gui/pages/servers/timeline_pane.h"

#include <QScrollArea>

namespace thresher::gui {
namespace {

bool isWithoutJob(const api::AgentView& agent) {
    return agent.report.closure && agent.busySlots == 0;
}

} // namespace

SlotsPane::SlotsPane(AppContext& app)
    : m_app(app), m_tiles(new SlotTiles), m_charts{new GpuChart(tr("Use, %"), &api::GpuTrace::utilization),
                                                   new GpuChart(tr("Memory, %"), &api::GpuTrace::memoryPercent),
                                                   new GpuChart(tr("Temperature, °C"), &api::GpuTrace::temperature)},
      m_history(new Card(row({{m_charts[0], 1}, {m_charts[1], 1}, {m_charts[2], 1}}), 6)),
      m_timeline(new TimelinePane(app)), m_refresher(new Refresher(app.session(), this, 400, [this] { load(); })) {
    QScrollArea* area = makeScrollArea(layOutTab(new QWidget, {m_tiles, {m_history, 100}, {m_timeline, 100}, {}}));
    setLayout(column({area}));
    m_noSlots = new Placeholder(area);
    m_history->hide();
    m_timeline->hide();
    m_timeline->setMinimumHeight(12 * fontMetrics().height());
    connect(&app, &AppContext::experimentsChanged, m_refresher, &Refresher::markStale);
    connect(&app, &AppContext::masterReplaced, this, [this] { m_experiments.clear(); });
}

void SlotsPane::setAgent(const api::AgentView& agent) {
    m_timeline->showOnly(agent.server.name);
    if (std::exchange(m_agent, agent).server.name != agent.server.name) {
        m_refresher->restart();
    } else {
        m_refresher->markStale();
    }
}

void SlotsPane::load() {
    if (m_agent.server.name.empty()) {
        return;
    }
    const auto fetch = [name = m_agent.server.name, known = m_experiments](Client& client) {
        Loaded loaded{client.call(api::ListSlots{}).slots, client.call(api::GetGpuHistory{name})};
        for (const api::SlotView& slot : loaded.slots) {
            if (slot.agent == name && slot.trial) {
                loaded.experiments[*slot.trial] = known.contains(*slot.trial)
                                                      ? known.at(*slot.trial)
                                                      : client.call(api::GetTrial{*slot.trial}).trial.experiment;
            }
        }
        return loaded;
    };
    m_refresher->fetch(fetch, std::bind_front(&SlotsPane::showSlots, this));
}

void SlotsPane::showSlots(const Loaded& loaded) {
    m_experiments = loaded.experiments;
    std::map<TrialId, QString> labels;
    for (const auto& [trial, experiment] : m_experiments) {
        labels[trial] = m_app.experiments().nameOf(experiment);
    }
    const bool hasSlots = m_agent.isConnected && !m_agent.server.isCluster() && !isWithoutJob(m_agent);
    m_tiles->setAgent(hasSlots ? m_agent : api::AgentView{}, loaded.slots, labels);
    m_history->setVisible(hasSlots && !m_agent.report.gpus.empty());
    m_timeline->setVisible(hasSlots && m_agent.report.gpus.empty());
    std::ranges::for_each(m_charts, [&](GpuChart* chart) { chart->setHistory(loaded.history, m_agent.report.gpus); });
    if (hasSlots) {
        m_noSlots->hide();
    } else {
        explainMissingSlots();
    }
}

void SlotsPane::explainMissingSlots() {
    const QString name = nameText(m_agent);
    if (!m_agent.isConnected) {
        m_noSlots->showMessage("server", tr("%1 is not connected").arg(name),
                               tr("Its trials go on, and nothing of theirs is lost."));
    } else if (m_agent.server.isCluster()) {
        m_noSlots->showMessage(
            "server", tr("%1 is a login node").arg(name),
            tr("Trials run in its jobs, which are listed under it. One is submitted when a trial needs it."));
    } else {
        m_noSlots->showMessage("server", tr("No job runs for %1").arg(name),
                               textOf(m_agent.job ? m_agent.job->text() : m_agent.report.closure));
    }
}

} // namespace thresher::gui
