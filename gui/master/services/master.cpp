#include "gui/master/services/master.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

Master::Master(Surroundings& surroundings, HostProcess host) : m_surroundings(surroundings), m_host(std::move(host)) {}

void Master::onMessage(const std::string& agent, const wire::ToMaster& message) {
    // Other messages may follow a Welcome that was not accepted.
    const bool isGreeting =
        std::holds_alternative<wire::Welcome>(message) || std::holds_alternative<wire::Refusal>(message);
    if (isCopy() || (!m_fleet.isConnected(agent) && (!isGreeting || !m_fleet.agents().contains(agent)))) {
        return;
    }
    const Overloaded handlers{
        [&](const wire::Welcome& welcome) { m_presence.onWelcome(agent, welcome); },
        [&](const wire::Refusal& refusal) { m_presence.onDisconnected(agent, refusal.reason); },
        [](const wire::Pong& /*pong*/) {},
        [&](const wire::Batch& batch) {
            // The agent keeps what is not acknowledged, and sends it to the next master.
            if (m_surroundings.whyDiskFull) {
                return;
            }
            Search* search = m_experiments.findSearch(batch.run.trial);
            if (search == nullptr || !search->journals().onBatch(agent, batch)) {
                m_surroundings.send(agent, wire::ForgetRun{batch.run});
            }
        },
        [&](const wire::RunGone& gone) {
            if (Search* search = m_experiments.findSearch(gone.run.trial)) {
                search->endings().onRunGone(agent, gone);
            }
        },
        [&](const wire::FetchSnapshot& fetch) {
            Bytes chunk = m_surroundings.store.snapshotChunk(fetch.snapshot, fetch.index);
            m_surroundings.send(agent, wire::SnapshotChunk{fetch.snapshot, fetch.index, std::move(chunk)});
        },
        [&](const wire::CheckpointChunk& chunk) { m_transfers.receive(chunk); },
        [&](const wire::CheckpointVerified& verified) { m_transfers.receive(verified); },
        [&](const wire::FilesHeld& held) { m_transfers.receive(held); },
        [&](const wire::CheckpointDeleted& deleted) { m_checkpoints.onDeleted(deleted.uuid, agent); },
        [&](const wire::BucketResult& result) { onBucketResult(agent, result); },
        [&](const HostReport& report) { m_fleet.onReport(agent, report); },
        [&](const wire::Findings& findings) { m_fleet.onFindings(agent, findings); },
        [&](const wire::PlanHeld& held) { m_plans.onPlanHeld(agent, held.version); },
        [&](const wire::JobsReport& /*report*/) { m_machineOrders.onReport(agent, message); },
        // The links have opened each envelope that they know the addressee of.
        [](const wire::Relayed& /*relayed*/) {},
    };
    std::visit(handlers, message);
}

void Master::awaitRoom(const Message& whyDiskFull) {
    m_surroundings.whyDiskFull = whyDiskFull;
    m_placer.stopPlacing();
    for (const auto& [name, agent] : m_fleet.agents()) {
        m_presence.onDisconnected(name, whyDiskFull);
    }
}

void Master::onFitted(const sampling::Fitted& fitted) {
    if (const auto search = m_experiments.searches().find(fitted.first); search != m_experiments.searches().end()) {
        search->second.onFitted(fitted.second);
    }
}

void Master::standAside(const Message& whyCopy) {
    m_host.whyCopy = m_surroundings.outbox.changes.whyCopy = whyCopy;
    for (const auto& [name, agent] : m_fleet.agents()) {
        m_presence.onDisconnected(name, whyCopy);
    }
}

const std::map<std::string, FleetAgent>& Master::agentsToReach() const {
    static const std::map<std::string, FleetAgent> none;
    return isCopy() ? none : m_fleet.agents();
}

Outbox Master::commit() {
    m_checkpoints.releaseUnused();
    if (isCopy()) {
        m_experiments.flush();
        m_agentService.publishChanges();
        if (m_host.hasYielded()) {
            m_surroundings.store.commit();
        }
        m_surroundings.runAfterCommit();
        Outbox all = std::exchange(m_surroundings.outbox, {});
        return {.toClients = std::move(all.toClients), .changes = std::move(all.changes)};
    }
    for (const Checkpoint* checkpoint : m_checkpoints.takeFinishedDownloads()) {
        m_experiments.cleanUpAround(checkpoint->uuid);
    }
    m_experiments.purgeExpired();
    if (const std::string lapsed = m_fleet.lapsedServer(); !lapsed.empty()) {
        m_agentService.remove({lapsed, true});
    }
    for (auto& [id, search] : m_experiments.searches()) {
        search.lifecycle().stopAtLimit();
    }
    m_successions.review();
    m_placer.place();
    m_machineOrders.order(m_placer.isPlacing());
    m_plans.supply(m_capacity.awayOffers());
    m_experiments.flush();
    m_agentService.publishChanges();
    commitUnlessTrickle();
    m_surroundings.runAfterCommit();
    // An agent that is away is told everything again when it returns.
    std::erase_if(m_surroundings.outbox.toAgents,
                  [&](const auto& letter) { return !m_fleet.isConnected(letter.first); });
    return std::exchange(m_surroundings.outbox, {});
}

void Master::commitUnlessTrickle() {
    Outbox& outbox = m_surroundings.outbox;
    if (outbox.toAgents.empty() && outbox.notices.empty() && m_surroundings.trickle.mayWait(m_surroundings.now())) {
        return;
    }
    // First, since what this round tells of the same runs is newer.
    const auto acknowledgements = m_surroundings.trickle.commit();
    outbox.toAgents.insert(outbox.toAgents.begin(), acknowledgements.begin(), acknowledgements.end());
}

void Master::onBucketResult(const std::string& agent, const wire::BucketResult& result) {
    if (result.kind == wire::BucketOrder::Kind::Fetch) {
        m_transfers.receive(result);
        return;
    }
    const Checkpoint* checkpoint = m_checkpoints.find(result.uuid);
    const bool isOfTheBucket = !isFaultOfCheckpoint(result.fault);
    if (Search* search =
            checkpoint != nullptr && isOfTheBucket ? m_experiments.findSearch(checkpoint->trial) : nullptr) {
        const std::string provider = m_fleet.agent(agent).provider();
        const Message hint = result.fault == FileFault::NoRclone
                                 ? Message{"bucket.install_hint", {{"agent", provider.empty() ? agent : provider}}}
                                 : Message{};
        search->views().setBucketTrouble(
            result.error ? Message{"bucket.waiting", {{"agent", agent}, {"cause", result.error}, {"hint", hint}}}
                         : Message{});
    }
    m_checkpoints.onBucketResult(result);
    checkpoint = result.kind == wire::BucketOrder::Kind::Store ? m_checkpoints.find(result.uuid) : nullptr;
    if (Search* search = checkpoint != nullptr ? m_experiments.findSearch(checkpoint->trial) : nullptr) {
        search->retention().cleanUpAfter(*checkpoint);
    }
}

} // namespace thresher
