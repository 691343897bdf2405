#include "gui/master/fleet/fleet.h"

#include "common/config/keys.h"

namespace thresher {

std::vector<std::string> Fleet::pilotsOf(const std::string& cluster) const {
    std::vector<std::string> names;
    const std::string prefix = cluster + "/";
    for (auto next = m_agents.lower_bound(prefix); next != m_agents.end() && next->first.starts_with(prefix); ++next) {
        if (next->second.view.server.cluster == cluster) {
            names.push_back(next->first);
        }
    }
    return names;
}

void Fleet::matchPilots(const std::string& cluster) {
    Agent& login = edit(cluster);
    const Server& gateway = login.view.server;
    const auto batch = BatchSettings::from(gateway.settings);
    if (batch && std::exchange(login.wishes.settings, *batch) != *batch) {
        login.view.batch.reset();
    }
    for (int job = 1; batch && !gateway.isProvisional && job <= batch->mostJobs; ++job) {
        for (int node = 1; node <= batch->nodes; ++node) {
            const std::string name = cluster + "/" + pilotKey(job, node);
            if (const auto [entry, isNew] = m_agents.try_emplace(name); isNew) {
                entry->second.view.server = {
                    .name = name, .state = gateway.state, .cluster = cluster, .job = job, .node = node};
            }
        }
    }
    Json settings = gateway.settings;
    if (batch) {
        settings.erase("data_folder");
        std::ranges::for_each(batchKeys().children, [&](const Key& key) { settings.erase(key.name); });
    }
    const auto known = std::exchange(login.wishes.pilots, {});
    for (const std::string& name : pilotsOf(cluster)) {
        Agent& pilot = edit(name);
        Server& server = pilot.view.server;
        server.settings = settings;
        pilot.isSurplus = !batch || server.job > batch->mostJobs || server.node > batch->nodes;
        if (batch && pilot.welcome == 0) {
            // So that a trial which no job can hold is refused at once, and not only after this agent has answered.
            pilot.own =
                batch->gpus > 0 ? wire::Slots{SlotKind::Gpu, batch->gpus} : wire::Slots{SlotKind::Cpu, batch->cpus};
        }
        store(server);
        configure(pilot);
        const std::string key = pilotKey(server.job, server.node);
        login.wishes.pilots[key] = known.contains(key) ? known.at(key) : ++m_lastPilot;
    }
}

void Fleet::onJobs(const std::string& cluster, const wire::JobsReport& report) {
    edit(cluster).view.batch = report;
    for (const std::string& name : pilotsOf(cluster)) {
        Agent& pilot = edit(name);
        const auto job = report.jobs.find(pilot.view.server.job);
        pilot.view.job = job == report.jobs.end() ? std::nullopt : std::optional(job->second);
        pilot.clusterTrouble = report.problem;
    }
}

void Fleet::wantJobs(const std::string& cluster, std::set<int> wanted) {
    Agent& login = edit(cluster);
    login.wishes.wanted = std::move(wanted);
    if (login.view.isConnected && login.toldWishes != login.wishes) {
        m_surroundings.send(cluster, *(login.toldWishes = login.wishes));
    }
}

} // namespace thresher
