#include "gui/master/fleet/agent_slots.h"

namespace thresher {
namespace {

Message whyAgentIsClosed(const Fleet::Agent& agent) {
    const AgentStatus& view = agent.view;
    if (!view.isConnected) {
        return {"host.offline", {{"cause", view.question || view.isDismissed ? viewOf(view).trouble() : view.problem}}};
    }
    if (view.server.state != Server::State::Enabled) {
        return {"host.not_enabled", {{"state", view.server.state}, {"agent", view.server.name}}};
    }
    if (agent.isSurplus) {
        return {"batch.surplus"};
    }
    if (view.report.closure && !view.report.diskProblem) {
        const bool isWaiting = view.job && view.job->stage == BatchJob::Stage::Pending;
        const Message withoutJob = agent.clusterTrouble ? agent.clusterTrouble : view.report.closure;
        return isWaiting ? view.job->text() : withoutJob;
    }
    return view.report.diskProblem;
}

/// While its folder changes hands between a job and the login node, it is offline for a moment.
bool isDormant(const Fleet::Agent& agent) {
    const AgentStatus& view = agent.view;
    return !view.server.cluster.empty() && view.server.state == Server::State::Enabled && !agent.isSurplus &&
           !view.report.diskProblem &&
           (view.isConnected ? static_cast<bool>(view.report.closure) : view.job.has_value());
}

} // namespace

HostSlots slotsOf(const Fleet::Agent& agent, const std::vector<Seat>& seats) {
    const Server& server = agent.view.server;
    return {{.name = server.name,
             .isLocal = server.name == localAgentName,
             .closed = whyAgentIsClosed(agent),
             .job = server.cluster.empty() ? "" : server.cluster + "/" + std::to_string(server.job),
             .isDormant = isDormant(agent)},
            equipmentOf(agent),
            seats};
}

std::vector<api::SlotView> viewsOf(const HostSlots& slots) {
    std::vector<api::SlotView> views;
    for (const auto& [trial, reason] : slots.all()) {
        const int slot = static_cast<int>(views.size());
        const GpuStatus* gpu = slots.gpuOf(slot);
        views.push_back({slots.host().name, slot, gpu != nullptr ? std::optional(*gpu) : std::nullopt, trial,
                         slots.host().closed ? slots.host().closed : reason});
    }
    return views;
}

std::map<std::string, std::string> factsOf(const AgentStatus& agent, const RunPart& part) {
    std::map<std::string, std::string> facts{
        {"host", agent.facts.host}, {"system", agent.facts.system}, {"agent", agent.facts.build}};
    for (const GpuStatus& gpu : agent.report.gpus) {
        if (std::ranges::count(part.gpus, gpu.uuid) > 0) {
            facts["gpu"] += (facts["gpu"].empty() ? "" : ", ") + std::to_string(gpu.index) + ": " + gpu.name;
            facts["driver"] = agent.report.driverVersion;
        }
    }
    return facts;
}

std::optional<Eviction> whyMustLeave(const Fleet::Agent& agent, const RunPart& part) {
    for (const GpuStatus& gpu : agent.view.report.gpus) {
        if (gpu.isReclaimed && std::ranges::count(part.gpus, gpu.uuid) > 0) {
            return Eviction{{"evict.reclaimed", {{"agent", part.agent}, {"cause", gpu.holder}}},
                            Eviction::Urgency::Awaited};
        }
    }
    if (agent.view.server.state == Server::State::Disabled) {
        return Eviction{{"evict.disabled", {{"agent", part.agent}}}, Eviction::Urgency::Urgent};
    }
    return std::nullopt;
}

} // namespace thresher
