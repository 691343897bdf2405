#include "gui/master/services/master.h"
#include "gui/master/store/record_views.h"

#include <algorithm>

namespace thresher {

api::Agents Master::answer(const api::ListAgents& /*request*/) {
    return {agents(), m_publicKey};
}

api::Slots Master::answer(const api::ListSlots& /*request*/) {
    api::Slots list;
    for (const auto& [name, slots] : slotsByAgent()) {
        if (const Server& server = m_fleet.agent(name).view.server; !server.isProvisional && !server.isCluster()) {
            std::ranges::move(viewsOf(slots), std::back_inserter(list.slots));
        }
    }
    return list;
}

api::GpuHistory Master::answer(const api::GetGpuHistory& request) {
    return m_fleet.agent(request.name).history;
}

api::Done Master::answer(const api::AddAgent& request) {
    if (m_fleet.wouldMove(request.server.name, request.server.settings) && isInUse(request.server.name)) {
        refuse("agent.cannot_move", {{"agent", request.server.name}});
    }
    m_fleet.add(recordOf(request.server));
    removeSurplusPilots(request.server.name);
    return {};
}

api::AgentView Master::answer(const api::ChangeAgent& request) {
    const Json settings = changeServerSettings(m_fleet.agent(request.name).view.server.settings, request.assignments);
    const bool moves = m_fleet.wouldMove(request.name, settings);
    if (moves && isInUse(request.name)) {
        refuse("agent.cannot_move", {{"agent", request.name}});
    }
    m_fleet.change(request);
    removeSurplusPilots(request.name);
    if (request.redials || moves) {
        onDisconnected(request.name, {});
    }
    if (request.state == Server::State::Enabled) {
        for (auto& [id, search] : m_searches) {
            search.forgive(request.name);
            std::ranges::for_each(m_fleet.pilotsOf(request.name), std::bind_front(&Search::forgive, &search));
        }
    }
    const auto views = agents();
    return *std::ranges::find(views, request.name, [](const api::AgentView& view) { return view.server.name; });
}

api::Done Master::answer(const api::RemoveAgent& request) {
    if (request.name == localAgentName || !m_fleet.agents().contains(request.name)) {
        refuse("agent.unknown", {{"agent", request.name}});
    }
    const std::string cluster = m_fleet.agent(request.name).view.server.cluster;
    std::vector<std::string> names = m_fleet.pilotsOf(request.name);
    names.push_back(request.name);
    if (!request.isForced && isInUse(request.name)) {
        std::vector<const Checkpoint*> only;
        int runs = 0;
        for (const std::string& name : names) {
            std::ranges::copy(m_checkpoints.onlyOn(name), std::back_inserter(only));
            runs += slotsByAgent().at(name).host().runs;
        }
        refuse("agent.in_use", {{"agent", request.name},
                                {"runs", runs},
                                {"checkpoints", only.size()},
                                {"kept", std::ranges::count_if(only, [](const Checkpoint* one) {
                                     return one->isPinned || one->isRegistered;
                                 })}});
    }
    const std::string heir = m_fleet.anyServer(request.name);
    std::ranges::for_each(names, [&](const std::string& name) { giveUp(name, heir); });
    // The agent of a job that its cluster still has begins afresh.
    if (!cluster.empty()) {
        m_fleet.matchPilots(cluster);
    }
    return {};
}

void Master::giveUp(const std::string& agent, const std::string& heir) {
    m_checkpoints.onAgentRemoved(agent, heir);
    for (auto& [id, search] : m_searches) {
        search.giveUpRuns(agent);
        search.pauseIfWarmStartIsLost();
        search.forgive(agent);
    }
    onDisconnected(agent, {});
    m_fleet.remove(agent);
}

api::Done Master::answer(const api::AnswerQuestion& request) {
    m_fleet.answer(request);
    return {};
}

api::Done Master::answer(const api::SetCpuSlots& request) {
    if (request.count < 1 || request.count > wire::mostCpuSlots) {
        refuse("agent.bad_slot_count", {{"limit", wire::mostCpuSlots}});
    }
    m_fleet.setLocalCpuSlots(request.count);
    return {};
}

bool Master::isInUse(const std::string& agent) const {
    return m_checkpoints.hasAnyOn(agent) ||
           std::ranges::any_of(m_fleet.pilotsOf(agent), std::bind_front(&Master::isInUse, this)) ||
           std::ranges::any_of(m_searches, [&](const auto& entry) { return entry.second.dependsOn(agent); });
}

} // namespace thresher
