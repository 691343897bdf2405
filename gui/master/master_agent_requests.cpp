#include "gui/master/master.h"

#include <algorithm>

namespace thresher {

api::Agents Master::answer(const api::ListAgents& /*request*/) {
    return {agents(), m_publicKey};
}

api::Slots Master::answer(const api::ListSlots& /*request*/) {
    api::Slots list;
    for (const auto& [name, slots] : slotsByAgent()) {
        if (!m_fleet.agent(name).view.server.isProvisional) {
            std::ranges::move(slots.views(), std::back_inserter(list.slots));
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
    m_fleet.add(request.server);
    return {};
}

api::AgentView Master::answer(const api::ChangeAgent& request) {
    const Json settings = changeServerSettings(m_fleet.agent(request.name).view.server.settings, request.assignments);
    const bool moves = m_fleet.wouldMove(request.name, settings);
    if (moves && isInUse(request.name)) {
        refuse("agent.cannot_move", {{"agent", request.name}});
    }
    m_fleet.change(request);
    if (request.redials || moves) {
        onDisconnected(request.name, {});
    }
    if (request.state == Server::State::Enabled) {
        for (auto& [id, search] : m_searches) {
            search.forgive(request.name);
        }
    }
    const auto views = agents();
    return *std::ranges::find(views, request.name, [](const api::AgentView& view) { return view.server.name; });
}

api::Done Master::answer(const api::RemoveAgent& request) {
    if (request.name == localAgentName || !m_fleet.agents().contains(request.name)) {
        refuse("agent.unknown", {{"agent", request.name}});
    }
    if (!request.isForced && isInUse(request.name)) {
        const auto only = m_checkpoints.onlyOn(request.name);
        refuse("agent.in_use", {{"agent", request.name},
                                {"runs", slotsByAgent().at(request.name).host().runs},
                                {"checkpoints", only.size()},
                                {"kept", std::ranges::count_if(only, [](const Checkpoint* one) {
                                     return one->isPinned || one->isRegistered;
                                 })}});
    }
    m_checkpoints.onAgentRemoved(request.name, m_fleet.anyServer(request.name));
    for (auto& [id, search] : m_searches) {
        search.giveUpRuns(request.name);
        search.pauseIfWarmStartIsLost();
        search.forgive(request.name);
    }
    onDisconnected(request.name, {});
    m_fleet.remove(request.name);
    return {};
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
    return m_checkpoints.hasAnyOn(agent) || slotsByAgent().at(agent).host().runs > 0;
}

} // namespace thresher
