#include "gui/master/services/agent_service.h"

#include "gui/master/store/record_views.h"

#include <algorithm>

namespace thresher {

api::Agents AgentService::list(const api::ListAgents& /*request*/) const {
    return {views(), m_host.publicKey, m_host.whyCopy};
}

api::Slots AgentService::listSlots(const api::ListSlots& /*request*/) const {
    api::Slots all;
    for (const auto& [name, slots] : m_capacity.slotsByAgent()) {
        if (m_fleet.agent(name).runsTrials()) {
            std::ranges::move(viewsOf(slots), std::back_inserter(all.slots));
        }
    }
    return all;
}

api::GpuHistory AgentService::gpuHistory(const api::GetGpuHistory& request) const {
    return m_fleet.agent(request.name).history;
}

api::Done AgentService::add(const api::AddAgent& request) {
    if (m_fleet.wouldMove(request.server.name, request.server.settings) && m_presence.isInUse(request.server.name)) {
        refuse("agent.cannot_move", {{"agent", request.server.name}});
    }
    m_fleet.add(recordOf(request.server));
    m_machineOrders.removeSurplus(request.server.name);
    return {};
}

api::AgentView AgentService::change(const api::ChangeAgent& request) {
    const Json settings = changeServerSettings(m_fleet.agent(request.name).server.settings, request.assignments);
    const bool moves = m_fleet.wouldMove(request.name, settings);
    if (moves && m_presence.isInUse(request.name)) {
        refuse("agent.cannot_move", {{"agent", request.name}});
    }
    m_fleet.change(request);
    m_machineOrders.removeSurplus(request.name);
    if (request.redials || moves) {
        m_presence.onDisconnected(request.name, {});
    }
    if (request.state == Server::State::Enabled) {
        for (auto& [id, search] : m_experiments.searches()) {
            search.demands().unbar(request.name);
            for (const std::string& provided : m_fleet.providedBy(request.name)) {
                search.demands().unbar(provided);
            }
        }
    }
    const auto all = views();
    return *std::ranges::find(all, request.name, [](const api::AgentView& view) { return view.server.name; });
}

api::Done AgentService::remove(const api::RemoveAgent& request) {
    if (request.name == localAgentName || !m_fleet.agents().contains(request.name)) {
        refuse("agent.unknown", {{"agent", request.name}});
    }
    const std::string provider = m_fleet.agent(request.name).provider();
    std::vector<std::string> names = m_fleet.providedBy(request.name);
    names.push_back(request.name);
    if (!request.isForced && m_presence.isInUse(request.name)) {
        std::vector<const Checkpoint*> only;
        int runs = 0;
        for (const std::string& name : names) {
            std::ranges::copy(m_checkpoints.onlyOn(name), std::back_inserter(only));
            runs += m_capacity.slotsByAgent().at(name).host().runs;
        }
        refuse("agent.in_use", {{"agent", request.name},
                                {"runs", runs},
                                {"checkpoints", only.size()},
                                {"kept", std::ranges::count_if(only, [](const Checkpoint* one) {
                                     return one->isPinned || one->isRegistered;
                                 })}});
    }
    const std::string heir = m_fleet.anyServer(request.name);
    std::ranges::for_each(names, [&](const std::string& name) { m_presence.giveUp(name, heir); });
    // An agent that its provider's settings still call for begins afresh.
    if (!provider.empty()) {
        m_fleet.matchProvided(provider);
    }
    return {};
}

api::Done AgentService::setCpuSlots(const api::SetCpuSlots& request) {
    if (request.count < 1 || request.count > wire::mostCpuSlots) {
        refuse("agent.bad_slot_count", {{"limit", wire::mostCpuSlots}});
    }
    m_fleet.setLocalCpuSlots(request.count, request.isForAll);
    return {};
}

api::Done AgentService::answerQuestion(const api::AnswerQuestion& request) {
    m_fleet.answer(request);
    return {};
}

void AgentService::askUser(const Caller& caller, const api::AskUser& request) {
    m_fleet.ask(caller, request);
}

void AgentService::examine(const Caller& caller, const api::ExamineAgent& request) {
    m_fleet.examine(caller, request.name);
}

void AgentService::offerTrainer(const Caller& caller, const api::OfferTrainer& request) {
    m_transfers.forward(caller, request);
}

void AgentService::writeTrainer(const Caller& caller, const api::WriteTrainer& request) {
    m_transfers.forward(caller, request);
}

std::vector<api::AgentView> AgentService::views() const {
    std::map<std::string, int> busy;
    for (const auto& [id, search] : m_experiments.searches()) {
        for (const auto& [trial, live] : search.liveRuns()) {
            for (const RunPart& part : live.occupiedParts()) {
                busy[part.agent] += static_cast<int>(part.slots.size());
            }
        }
    }
    std::vector<api::AgentView> all;
    for (const auto& [name, agent] : m_fleet.agents()) {
        all.emplace_back(viewOf(agent)).busySlots = busy[name];
    }
    return all;
}

void AgentService::publishChanges() {
    // The list changes with every start of a run, so publishing a long one each time would take a third of the
    // master's time. The effect of a request is never held back.
    constexpr std::int64_t fewAgents = 16;
    const Millis pause = 2 * (std::ssize(m_fleet.agents()) - fewAgents);
    const Millis now = m_surroundings.now();
    if (std::abs(now - m_publishedAt) < pause && m_surroundings.outbox.toClients.empty()) {
        return;
    }
    m_publishedAt = now;
    if (auto all = views(); all != m_published) {
        m_surroundings.outbox.changes.agents = m_published = std::move(all);
    }
}

} // namespace thresher
