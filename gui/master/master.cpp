#include "gui/master/master.h"

#include "gui/master/store/store.h"

#include <algorithm>
#include <numeric>

namespace thresher {

Master::Master(Surroundings& surroundings) : m_surroundings(surroundings), m_checkpoints(surroundings) {
    m_agents[localAgentName].server.name = localAgentName;
    for (const Server& server : surroundings.store.servers()) {
        m_agents[server.name].server = server;
    }
    for (const Experiment& experiment : surroundings.store.experiments()) {
        m_searches.try_emplace(experiment.id, experiment, surroundings, m_checkpoints);
    }
}

void Master::onMessage(const std::string& agent, const wire::ToMaster& message) {
    if (m_agents.contains(agent)) {
        std::visit([&](const auto& body) { handle(agent, body); }, message);
    }
}

void Master::onDisconnected(const std::string& agent, const Message& reason) {
    if (const auto found = m_agents.find(agent); found != m_agents.end()) {
        found->second.isConnected = false;
        found->second.problem = reason;
    }
    std::erase_if(m_surroundings.outbox.toAgents, [&](const auto& letter) { return letter.first == agent; });
    for (auto& [ticket, download] : std::exchange(m_downloads, {})) {
        if (download.agent == agent) {
            m_surroundings.outbox.toClients.emplace_back(download.caller,
                                                         api::Error{{"agent.offline", {{"agent", agent}}}});
        } else {
            m_downloads[ticket] = std::move(download);
        }
    }
}

Outbox Master::commit() {
    for (const Checkpoint* checkpoint : m_checkpoints.takeFinishedDownloads()) {
        if (Search* search = findSearch(checkpoint->trial)) {
            search->cleanUp(checkpoint->trial);
        }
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
    std::erase_if(m_surroundings.outbox.toAgents, [&](const auto& letter) {
        return !m_agents.contains(letter.first) || !m_agents.at(letter.first).isConnected;
    });
    return std::exchange(m_surroundings.outbox, {});
}

std::vector<api::AgentView> Master::agents() const {
    auto agents = m_agents;
    for (const auto& [id, search] : m_searches) {
        for (const auto& [trial, live] : search.liveRuns()) {
            agents.at(live.run.agent).busySlots += static_cast<int>(live.run.slots.size());
        }
    }
    std::vector<api::AgentView> views(agents.size());
    std::ranges::transform(agents, views.begin(), [](auto& entry) { return std::move(entry.second); });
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
    api::AgentView& view = m_agents.at(agent);
    view.isConnected = true;
    view.kind = welcome.slots.kind;
    view.slots = welcome.slots.count;
    if (agent == localAgentName) {
        m_ownLocalSlots = welcome.ownSlots;
        applyCpuSlots();
    }
    for (const RunId& run : welcome.runs) {
        const Search* search = findSearch(run.trial);
        const bool isLive = search != nullptr && search->liveRuns().contains(run.trial) &&
                            search->liveRuns().at(run.trial).run.id == run;
        if (!isLive) {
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
    if (const auto download = m_downloads.extract(chunk.ticket)) {
        m_surroundings.outbox.toClients.emplace_back(
            download.mapped().caller, chunk.error ? api::Reply(api::Error{chunk.error}) : api::FileChunk{chunk.bytes});
    }
}

void Master::handle(const std::string& /*agent*/, const wire::CheckpointDeleted& deleted) {
    m_checkpoints.onDeleted(deleted.uuid);
}

void Master::applyCpuSlots() {
    if (api::AgentView& local = m_agents.at(localAgentName); m_cpuSlots && local.isConnected) {
        local.kind = *m_cpuSlots > 0 ? SlotKind::Cpu : m_ownLocalSlots.kind;
        local.slots = *m_cpuSlots > 0 ? *m_cpuSlots : m_ownLocalSlots.count;
        m_surroundings.send(localAgentName, wire::SetCpuSlots{*m_cpuSlots});
    }
}

/// A machine with GPUs offers them or CPU slots, never both. An experiment keeps to the kind that it began on, so the
/// machine changes over when it is idle and only the other kind is wanted.
void Master::switchLocalSlotsIfStuck(const std::vector<Search*>& waiting) {
    const api::AgentView& local = m_agents.at(localAgentName);
    if (!local.isConnected || m_ownLocalSlots.kind != SlotKind::Gpu) {
        return;
    }
    const Experiment* stuck = nullptr;
    for (const Search* search : waiting) {
        const Experiment& experiment = search->experiment();
        if (!runsLocally(experiment)) {
            continue;
        }
        if (experiment.slotKind.value_or(local.kind) == local.kind) {
            return;
        }
        stuck = &experiment;
    }
    if (stuck != nullptr &&
        std::ranges::any_of(hosts(), [](const Host& host) { return host.isLocal && host.runs == 0; })) {
        m_cpuSlots = local.kind == SlotKind::Cpu ? 0 : stuck->slotCount;
        applyCpuSlots();
    }
}

/// The master's own machine sleeps with its lid, so once there is a server it runs only what asks for it.
bool Master::runsLocally(const Experiment& experiment) const {
    return experiment.isLocal || m_agents.size() == 1;
}

std::vector<Host> Master::hosts() const {
    std::vector<Host> hosts;
    for (const auto& [name, agent] : m_agents) {
        if (!agent.isConnected) {
            continue;
        }
        Host host{name, name == localAgentName, agent.kind, agent.slots, std::vector<int>(agent.slots)};
        std::iota(host.freeSlots.begin(), host.freeSlots.end(), 0);
        std::int64_t busy = 0;
        for (const auto& [id, search] : m_searches) {
            for (const auto& [trial, live] : search.liveRuns()) {
                if (live.run.agent == name) {
                    ++host.runs;
                    busy += std::ssize(live.run.slots);
                    std::erase_if(host.freeSlots,
                                  [&](int slot) { return std::ranges::count(live.run.slots, slot) > 0; });
                }
            }
        }
        // Runs may hold slots beyond a count that has since been lowered.
        host.freeSlots.resize(std::max<std::int64_t>(0, agent.slots - busy));
        hosts.push_back(std::move(host));
    }
    return hosts;
}

/// Experiments take turns: the next slot goes to the one with the fewest runs, and among those to the oldest.
void Master::place() {
    std::vector<Search*> waiting;
    for (auto& [id, search] : m_searches) {
        if (m_isPlacing && !search.queue().empty()) {
            waiting.push_back(&search);
        }
    }
    switchLocalSlotsIfStuck(waiting);
    auto available = waiting.empty() ? std::vector<Host>() : hosts();
    while (!waiting.empty()) {
        const auto next =
            std::ranges::min_element(waiting, {}, [](Search* search) { return search->liveRuns().size(); });
        if (!placeOne(**next, available)) {
            waiting.erase(next);
        }
    }
}

bool Master::placeOne(Search& search, std::vector<Host>& hosts) const {
    Message reason = search.limitReached();
    for (auto queued = search.queue().begin(); queued != search.queue().end() && !search.limitReached(); ++queued) {
        Demand demand = search.demandOf(queued->second);
        demand.isLocal = runsLocally(search.experiment());
        if (Host* host = bestFit(hosts, demand)) {
            search.startRun(queued->second, *host);
            return true;
        }
        reason = reason ? reason : whyUnplaced(hosts, demand);
        if (demand.agent.empty()) {
            // It could go anywhere, so those behind it will not fit either.
            break;
        }
    }
    search.setQueueReason(reason);
    return false;
}

Search* Master::findSearch(TrialId id) {
    const auto found = std::find_if(m_searches.rbegin(), m_searches.rend(),
                                    [&](const auto& entry) { return entry.second.trials().contains(id); });
    return found == m_searches.rend() ? nullptr : &found->second;
}

} // namespace thresher
