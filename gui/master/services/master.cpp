#include "gui/master/services/master.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

Master::Master(Surroundings& surroundings, HostProcess host) : m_surroundings(surroundings), m_host(std::move(host)) {}

void Master::onMessage(const std::string& agent, const wire::ToMaster& message) {
    // Other messages may follow a Welcome that was not accepted.
    const bool isGreeting =
        std::holds_alternative<wire::Welcome>(message) || std::holds_alternative<wire::Refusal>(message);
    if (!m_fleet.isConnected(agent) && (!isGreeting || !m_fleet.agents().contains(agent))) {
        return;
    }
    const Overloaded handlers{
        [&](const wire::Welcome& welcome) { m_presence.onWelcome(agent, welcome); },
        [&](const wire::Refusal& refusal) { m_presence.onDisconnected(agent, refusal.reason); },
        [](const wire::Pong& /*pong*/) {},
        [&](const wire::Batch& batch) {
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
        [&](const wire::FilesHeld& held) { m_transfers.receive(held); },
        [&](const wire::CheckpointDeleted& deleted) { m_checkpoints.onDeleted(deleted.uuid, agent); },
        [&](const wire::BucketResult& result) { onBucketResult(agent, result); },
        [&](const HostReport& report) { m_fleet.onReport(agent, report); },
        [&](const wire::Findings& findings) { m_fleet.onFindings(agent, findings); },
        [&](const wire::PlanHeld& held) { m_plans.onPlanHeld(agent, held.version); },
        [&](const wire::JobsReport& report) { m_clusterJobs.onReport(agent, report); },
        [&](const wire::Relayed& relayed) { onRelayed(agent, relayed); },
    };
    std::visit(handlers, message);
}

void Master::onFitted(const sampling::Fitted& fitted) {
    if (const auto search = m_experiments.searches().find(fitted.first); search != m_experiments.searches().end()) {
        search->second.onFitted(fitted.second);
    }
}

Outbox Master::commit() {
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
    m_placer.place();
    m_clusterJobs.orderJobs(m_placer.isPlacing());
    m_plans.supply(m_capacity.awayOffers());
    for (auto& [id, search] : m_experiments.searches()) {
        search.flush();
    }
    m_agentService.publishChanges();
    m_surroundings.store.commit();
    // An agent that is away is told everything again when it returns.
    std::erase_if(m_surroundings.outbox.toAgents,
                  [&](const auto& letter) { return !m_fleet.isConnected(letter.first); });
    m_clusterJobs.relayLetters();
    return std::exchange(m_surroundings.outbox, {});
}

void Master::onBucketResult(const std::string& agent, const wire::BucketResult& result) {
    if (result.kind == wire::BucketOrder::Kind::Fetch) {
        m_transfers.receive(result);
        return;
    }
    const Checkpoint* checkpoint = m_checkpoints.find(result.uuid);
    const bool isOfTheBucket = !result.error.code.starts_with("checkpoint.");
    if (Search* search =
            checkpoint != nullptr && isOfTheBucket ? m_experiments.findSearch(checkpoint->trial) : nullptr) {
        const Message hint = result.error.code == "bucket.no_rclone"
                                 ? Message{"bucket.install_hint", {{"agent", agent.substr(0, agent.rfind('/'))}}}
                                 : Message{};
        search->views().setBucketTrouble(
            result.error ? Message{"bucket.waiting", {{"agent", agent}, {"cause", result.error}, {"hint", hint}}}
                         : Message{});
    }
    m_checkpoints.onBucketResult(result);
    m_experiments.cleanUpAround(result.uuid);
}

void Master::onRelayed(const std::string& cluster, const wire::Relayed& relayed) {
    const std::string pilot = cluster + "/" + relayed.pilot;
    if (!m_fleet.agents().contains(pilot) || m_fleet.agent(pilot).view.server.cluster != cluster) {
        return;
    }
    if (relayed.end) {
        onDisconnected(pilot, relayed.end);
    } else {
        m_fleet.setConnection(pilot, relayed.connection);
        onMessage(pilot, wire::decodeToMaster(relayed.message.view()));
    }
}

} // namespace thresher
