#include "gui/master/master.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

Master::Master(Surroundings& surroundings) : m_surroundings(surroundings), m_checkpoints(surroundings) {
    for (const Experiment& experiment : surroundings.store.experiments()) {
        m_searches.try_emplace(experiment.id, experiment, surroundings, m_checkpoints)
            .first->second.setTurn(++m_lastTurn);
    }
}

void Master::onMessage(const std::string& agent, const wire::ToMaster& message) {
    if (m_fleet.agents().contains(agent)) {
        std::visit([&](const auto& body) { handle(agent, body); }, message);
    }
}

void Master::onDisconnected(const std::string& agent, const Message& reason) {
    if (m_fleet.agents().contains(agent)) {
        m_fleet.onDisconnected(agent, reason);
    }
    m_transfers.onDisconnected(agent);
    std::erase_if(m_surroundings.outbox.toAgents, [&](const auto& letter) { return letter.first == agent; });
}

Outbox Master::commit() {
    for (const Checkpoint* checkpoint : m_checkpoints.takeFinishedDownloads()) {
        cleanUpAround(checkpoint->uuid);
    }
    if (const std::string lapsed = m_fleet.lapsedServer(); !lapsed.empty()) {
        answer(api::RemoveAgent{lapsed, true});
    }
    place();
    for (auto& [id, search] : m_searches) {
        search.flush();
    }
    if (auto now = agents(); now != m_publishedAgents) {
        m_surroundings.outbox.changes.agents = m_publishedAgents = std::move(now);
    }
    m_surroundings.store.commit();
    // An agent that is away is told everything again when it returns.
    std::erase_if(m_surroundings.outbox.toAgents,
                  [&](const auto& letter) { return !m_fleet.isConnected(letter.first); });
    return std::exchange(m_surroundings.outbox, {});
}

std::vector<api::AgentView> Master::agents() const {
    std::map<std::string, int> busy;
    for (const auto& [id, search] : m_searches) {
        for (const auto& [trial, live] : search.liveRuns()) {
            for (const RunPart& part : live.run.parts()) {
                busy[part.agent] += static_cast<int>(part.slots.size());
            }
        }
    }
    std::vector<api::AgentView> views;
    for (const auto& [name, agent] : m_fleet.agents()) {
        views.emplace_back(agent.view).busySlots = busy[name];
    }
    return views;
}

bool Master::hasWork() const {
    return std::ranges::any_of(m_searches, [](const auto& entry) {
        return !entry.second.liveRuns().empty() || !entry.second.queue().empty();
    });
}

void Master::handle(const std::string& agent, const wire::Welcome& welcome) {
    // What was decided while it was away is stated afresh below.
    onDisconnected(agent, {});
    m_fleet.onWelcome(agent, welcome, isInUse(agent));
    for (const RunId& run : welcome.runs) {
        if (const Search* search = findSearch(run.trial); search == nullptr || !search->isLiveOn(run, agent)) {
            m_surroundings.send(agent, wire::ForgetRun{run});
        }
    }
    for (auto& [id, search] : m_searches) {
        search.restateRuns(agent);
    }
    m_checkpoints.onConnected(agent);
}

void Master::handle(const std::string& agent, const wire::Refusal& refusal) {
    onDisconnected(agent, refusal.reason);
}

void Master::handle(const std::string& /*agent*/, const wire::Pong& /*pong*/) {}

void Master::handle(const std::string& agent, const wire::Batch& batch) {
    if (Search* search = findSearch(batch.run.trial); search == nullptr || !search->receive(agent, batch)) {
        m_surroundings.send(agent, wire::ForgetRun{batch.run});
    }
}

void Master::handle(const std::string& agent, const wire::RunGone& gone) {
    if (Search* search = findSearch(gone.run.trial)) {
        search->receive(agent, gone);
    }
}

void Master::handle(const std::string& agent, const wire::FetchSnapshot& fetch) {
    m_surroundings.send(agent, wire::SnapshotChunk{fetch.snapshot, fetch.index,
                                                   m_surroundings.store.snapshotChunk(fetch.snapshot, fetch.index)});
}

void Master::handle(const std::string& /*agent*/, const wire::CheckpointChunk& chunk) {
    m_transfers.receive(chunk);
}

void Master::handle(const std::string& agent, const wire::CheckpointDeleted& deleted) {
    m_checkpoints.onDeleted(deleted.uuid, agent);
}

void Master::handle(const std::string& agent, const HostReport& report) {
    m_fleet.onReport(agent, report);
}

void Master::handle(const std::string& /*agent*/, const wire::FilesHeld& held) {
    m_transfers.receive(held);
}

void Master::handle(const std::string& agent, const wire::Findings& findings) {
    m_fleet.onFindings(agent, findings);
}

Search* Master::findSearch(TrialId id) {
    const auto found = std::find_if(m_searches.rbegin(), m_searches.rend(),
                                    [&](const auto& entry) { return entry.second.trials().contains(id); });
    return found == m_searches.rend() ? nullptr : &found->second;
}

} // namespace thresher
