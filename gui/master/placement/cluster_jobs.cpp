#include "gui/master/placement/cluster_jobs.h"

#include <algorithm>

namespace thresher {

void ClusterJobs::onReport(const std::string& cluster, const wire::JobsReport& report) {
    m_fleet.onJobs(cluster, report);
    removeSurplusPilots(cluster);
}

void ClusterJobs::orderJobs(bool isPlacing) {
    std::optional<std::set<std::string>> useful;
    for (const auto& [name, login] : m_fleet.agents()) {
        if (!login.view.server.isCluster() || !login.view.isConnected) {
            continue;
        }
        std::set<int> wanted;
        for (const std::string& pilot : m_fleet.pilotsOf(name)) {
            if ((useful ? *useful : useful.emplace(pilotsWorthStarting(isPlacing))).contains(pilot)) {
                wanted.insert(m_fleet.agent(pilot).view.server.job);
            }
        }
        m_fleet.wantJobs(name, std::move(wanted));
    }
}

/// The scheduler is asked what it would do, so labels, limits and the sizes of trials count as they always do.
std::set<std::string> ClusterJobs::pilotsWorthStarting(bool isPlacing) {
    const SlotsByAgent slots = m_capacity.slotsByAgent();
    const std::vector<Host> hosts = m_capacity.hostsOf(slots);
    std::set<std::string> useful;
    for (const Host& host : hosts) {
        if (host.runs > 0 && (host.isDormant || !host.closed)) {
            useful.insert(host.name);
        }
    }
    if (!isPlacing || std::ranges::none_of(hosts, &Host::isDormant)) {
        return useful;
    }
    std::vector<Job> jobs;
    for (auto& [id, search] : m_experiments.searches()) {
        if (!search.queue().empty()) {
            // Checkpoints lie on shared storage there, so a job is not worth having for the sake of one.
            for (auto& [trial, demand] : jobs.emplace_back(m_capacity.jobOf(search, slots, hosts)).waiting) {
                demand.holders.clear();
            }
        }
    }
    std::vector<Host> awake = hosts;
    for (Host& host : awake) {
        host.closed = host.isDormant ? Message{} : host.closed;
    }
    // Among equals the first is taken, which should be a job that has been asked for already.
    std::ranges::stable_sort(awake, std::greater{}, [&](const Host& host) {
        const Fleet::Agent& agent = m_fleet.agent(host.name);
        const Server& server = agent.view.server;
        return std::pair(agent.view.job.has_value(),
                         host.isDormant && m_fleet.agent(server.cluster).wishes.wanted.contains(server.job));
    });
    for (const auto& [id, decisions] : schedule(std::move(awake), std::move(jobs))) {
        for (const auto& [trial, allocation] : decisions.starts) {
            std::ranges::transform(allocation, std::inserter(useful, useful.end()), &Share::host);
        }
    }
    return useful;
}

void ClusterJobs::relayLetters() {
    for (auto& [name, message] : m_surroundings.outbox.toAgents) {
        if (const Fleet::Agent& agent = m_fleet.agent(name); !agent.view.server.cluster.empty()) {
            const Server& server = agent.view.server;
            message = wire::Relayed{pilotKey(server.job, server.node), agent.connection, Bytes(wire::encode(message))};
            name = server.cluster;
        }
    }
}

void ClusterJobs::removeSurplusPilots(const std::string& cluster) {
    const Server& login = m_fleet.agent(cluster).view.server;
    for (const std::string& pilot : m_fleet.pilotsOf(cluster)) {
        const bool mayHaveJob =
            login.isCluster() && (m_fleet.agent(pilot).view.job || !m_fleet.agent(cluster).view.batch);
        if (m_fleet.agent(pilot).isSurplus && !mayHaveJob && !m_presence.isInUse(pilot)) {
            m_presence.giveUp(pilot, m_fleet.anyServer(login.isCluster() ? pilot : cluster));
        }
    }
}

} // namespace thresher
