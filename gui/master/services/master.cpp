#include "gui/master/services/master.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

Master::Master(Surroundings& surroundings) : m_surroundings(surroundings), m_checkpoints(surroundings) {
    for (const Experiment& experiment : surroundings.store.experiments()) {
        takeUp(experiment);
        if (experiment.trashed) {
            m_trash.put(experiment.id, *experiment.trashed);
        }
    }
    // A test is deleted by its client, unless that has gone before the test's end.
    for (auto next = m_searches.begin(); next != m_searches.end();) {
        if (const Search& search = (next++)->second; search.experiment().isTest) {
            errorOf([&] {
                refuseUnlessDeletable(search);
                purge(search);
            });
        }
    }
}

api::ExperimentView Master::takeUp(const Experiment& experiment) {
    Search& search = m_searches.try_emplace(experiment.id, experiment, m_surroundings, m_checkpoints).first->second;
    search.setTurn(++m_lastTurn);
    try {
        return search.view();
    } catch (const std::exception&) {
        m_searches.erase(experiment.id);
        throw;
    }
}

void Master::onMessage(const std::string& agent, const wire::ToMaster& message) {
    // Messages may follow a Welcome that was not accepted.
    if (m_fleet.isConnected(agent) ||
        (m_fleet.agents().contains(agent) &&
         (std::holds_alternative<wire::Welcome>(message) || std::holds_alternative<wire::Refusal>(message)))) {
        std::visit([&](const auto& body) { handle(agent, body); }, message);
    }
}

void Master::onDisconnected(const std::string& agent, const Message& reason) {
    for (const std::string& pilot : m_fleet.pilotsOf(agent)) {
        onDisconnected(pilot, reason);
    }
    const bool wasConnected = m_fleet.isConnected(agent);
    m_surroundings.connectedAgents.erase(agent);
    if (m_fleet.agents().contains(agent)) {
        m_fleet.onDisconnected(agent, reason);
    }
    for (auto& [id, search] : m_searches) {
        if (wasConnected && search.needsPlans()) {
            search.onDisconnected(agent);
        }
    }
    m_setups.erase(agent);
    m_transfers.onDisconnected(agent);
    std::erase_if(m_surroundings.outbox.toAgents, [&](const auto& letter) { return letter.first == agent; });
}

void Master::onFitted(const sampling::Fitted& fitted) {
    if (const auto search = m_searches.find(fitted.first); search != m_searches.end()) {
        search->second.stock(fitted.second);
    }
}

Outbox Master::commit() {
    for (const Checkpoint* checkpoint : m_checkpoints.takeFinishedDownloads()) {
        cleanUpAround(checkpoint->uuid);
    }
    for (const ExperimentId id : m_trash.expired(m_surroundings.now())) {
        purge(*m_trash.find(id));
    }
    if (const std::string lapsed = m_fleet.lapsedServer(); !lapsed.empty()) {
        answer(api::RemoveAgent{lapsed, true});
    }
    for (auto& [id, search] : m_searches) {
        search.stopAtLimit();
    }
    place();
    orderJobs();
    supplyPlans();
    for (auto& [id, search] : m_searches) {
        search.flush();
    }
    publishAgents();
    m_surroundings.store.commit();
    // An agent that is away is told everything again when it returns.
    std::erase_if(m_surroundings.outbox.toAgents,
                  [&](const auto& letter) { return !m_fleet.isConnected(letter.first); });
    relayLetters();
    return std::exchange(m_surroundings.outbox, {});
}

void Master::publishAgents() {
    // Their list changes with every start, so a long one would take a third of the time. A request's effect never
    // waits.
    constexpr std::int64_t fewAgents = 16;
    const Millis pause = 2 * (std::ssize(m_fleet.agents()) - fewAgents);
    const Millis now = m_surroundings.now();
    if (std::abs(now - m_agentsPublishedAt) < pause && m_surroundings.outbox.toClients.empty()) {
        return;
    }
    m_agentsPublishedAt = now;
    if (auto views = agents(); views != m_publishedAgents) {
        m_surroundings.outbox.changes.agents = m_publishedAgents = std::move(views);
    }
}

std::vector<api::AgentView> Master::agents() const {
    std::map<std::string, int> busy;
    for (const auto& [id, search] : m_searches) {
        for (const auto& [trial, live] : search.liveRuns()) {
            for (const RunPart& part : live.occupiedParts()) {
                busy[part.agent] += static_cast<int>(part.slots.size());
            }
        }
    }
    std::vector<api::AgentView> views;
    for (const auto& [name, agent] : m_fleet.agents()) {
        views.emplace_back(viewOf(agent.view)).busySlots = busy[name];
    }
    return views;
}

bool Master::mayHaveLocalRuns() const {
    const auto isLocal = [](const auto& live) { return live.second.run.agent == localAgentName; };
    return !m_fleet.isConnected(localAgentName) ||
           std::ranges::any_of(std::views::values(m_searches),
                               [&](const Search& search) { return std::ranges::any_of(search.liveRuns(), isLocal); });
}

std::set<std::string> Master::environmentsInUse() const {
    std::set<std::string> names;
    for (const Trash::Searches* searches : {&m_searches, &m_trash.all()}) {
        for (const auto& [id, search] : *searches) {
            names.insert(search.experiment().local.environment);
        }
    }
    return names;
}

bool Master::hasWork() const {
    return std::ranges::any_of(m_searches, [](const auto& entry) { return entry.second.isBusy(); });
}

void Master::handle(const std::string& agent, const wire::Welcome& welcome) {
    // What was decided while it was away is stated afresh below.
    onDisconnected(agent, {});
    // A cluster's name may lead to another login node each time.
    m_fleet.onWelcome(agent, welcome, !m_fleet.agent(agent).view.server.isCluster() && isInUse(agent));
    if (m_fleet.isConnected(agent)) {
        m_surroundings.connectedAgents.insert(agent);
    }
    if (m_fleet.isConnected(agent)) {
        reconcile(agent, welcome);
    }
    for (const RunId& run : welcome.runs) {
        if (const Search* search = findSearch(run.trial); search == nullptr || !search->expects(run, agent)) {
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

void Master::handle(const std::string& agent, const wire::PlanHeld& held) {
    for (auto& [id, search] : m_searches) {
        if (search.needsPlans()) {
            search.onPlanHeld(agent, held.version);
        }
    }
}

void Master::handle(const std::string& agent, const wire::BucketResult& result) {
    if (result.kind == wire::BucketOrder::Kind::Fetch) {
        m_transfers.receive(result);
        return;
    }
    const Checkpoint* checkpoint = m_checkpoints.find(result.uuid);
    const bool isOfTheBucket = !result.error.code.starts_with("checkpoint.");
    if (Search* search = checkpoint != nullptr && isOfTheBucket ? findSearch(checkpoint->trial) : nullptr) {
        const Message hint = result.error.code == "bucket.no_rclone"
                                 ? Message{"bucket.install_hint", {{"agent", agent.substr(0, agent.rfind('/'))}}}
                                 : Message{};
        search->setBucketTrouble(
            result.error ? Message{"bucket.waiting", {{"agent", agent}, {"cause", result.error}, {"hint", hint}}}
                         : Message{});
    }
    m_checkpoints.onBucketResult(result);
    cleanUpAround(result.uuid);
}

Search* Master::findSearch(TrialId id) {
    const auto found = std::find_if(m_searches.rbegin(), m_searches.rend(),
                                    [&](const auto& entry) { return entry.second.trials().contains(id); });
    return found == m_searches.rend() ? nullptr : &found->second;
}

} // namespace thresher
