#include "gui/master/placement/machine_orders.h"

#include <algorithm>

namespace thresher {

void MachineOrders::onReport(const std::string& provider, const wire::ToMaster& report) {
    m_fleet.onProviderReport(provider, report);
    removeSurplus(provider);
}

void MachineOrders::order(bool isPlacing) {
    std::optional<std::set<std::string>> useful;
    for (const auto& [name, agent] : m_fleet.agents()) {
        if (!agent.isProvider() || !agent.isConnected) {
            continue;
        }
        if (!useful) {
            useful = usefulAgents(isPlacing);
        }
        m_fleet.orderMachines(name, *useful);
    }
}

void MachineOrders::removeSurplus(const std::string& provider) {
    // If the server is no provider any more, all its agents go, so none of them can be the heir.
    const bool isProvider = m_fleet.agent(provider).isProvider();
    for (const std::string& name : m_fleet.providedBy(provider)) {
        const FleetAgent& agent = m_fleet.agent(name);
        if (agent.isSurplus && agent.provision && agent.provision->isAbsent && !m_presence.isInUse(name)) {
            m_presence.giveUp(name, m_fleet.anyServer(isProvider ? name : provider));
        }
    }
}

/// The scheduler is asked what it would do, so labels, limits and the sizes of trials count as they always do.
std::set<std::string> MachineOrders::usefulAgents(bool isPlacing) {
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
            // A provider's agents share a disk, so a machine is not worth having for the sake of a checkpoint.
            for (auto& [trial, demand] : jobs.emplace_back(m_capacity.jobOf(search, slots, hosts)).waiting) {
                demand.holders.clear();
            }
        }
    }
    std::vector<Host> awake = hosts;
    for (Host& host : awake) {
        if (host.isDormant) {
            host.closed = {};
        }
    }
    // Among equals the first is taken, which should be a machine that has been asked for already.
    std::ranges::stable_sort(awake, std::greater{}, [&](const Host& host) {
        const FleetAgent& agent = m_fleet.agent(host.name);
        return std::pair(agent.isGranted(), host.isDormant && agent.provision && agent.provision->isWanted);
    });
    for (const auto& [id, decisions] : schedule(std::move(awake), std::move(jobs))) {
        for (const auto& [trial, allocation] : decisions.starts) {
            std::ranges::transform(allocation, std::inserter(useful, useful.end()), &Share::host);
        }
    }
    return useful;
}

} // namespace thresher
