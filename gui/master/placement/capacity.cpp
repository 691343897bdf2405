#include "gui/master/placement/capacity.h"

#include "common/os/files.h"
#include "gui/master/checkpoints/trial_outputs.h"

#include <algorithm>

namespace thresher {

SlotsByAgent Capacity::slotsByAgent() const {
    std::map<std::string, std::vector<Seat>> seats;
    for (const auto& [id, search] : m_experiments.searches()) {
        for (const auto& [trial, live] : search.liveRuns()) {
            for (const RunPart& part : live.occupiedParts()) {
                seats[part.agent].push_back({live.occupant()->id, part.slots, part.gpus});
            }
        }
    }
    const std::vector<Seat> none;
    SlotsByAgent slots;
    for (const auto& [name, agent] : m_fleet.agents()) {
        const auto taken = seats.find(name);
        slots.emplace_hint(slots.end(), name, slotsOf(agent, taken != seats.end() ? taken->second : none));
    }
    return slots;
}

std::vector<Host> Capacity::hostsOf(const SlotsByAgent& slots) const {
    std::map<std::string, double> soonest;
    for (const auto& [id, search] : m_experiments.searches()) {
        for (const auto& [trial, live] : search.liveRuns()) {
            if (live.occupant() == nullptr) {
                continue;
            }
            const double left = search.demands().secondsLeft(*live.occupant());
            double& seconds = soonest.try_emplace(live.run.agent, left).first->second;
            seconds = std::min(seconds, left);
        }
    }
    std::vector<Host> hosts;
    hosts.reserve(slots.size());
    for (const auto& [name, one] : slots) {
        const FleetAgent& agent = m_fleet.agent(name);
        if (!agent.runsTrials()) {
            continue;
        }
        Host& host = hosts.emplace_back(one.host());
        host.secondsUntilFree = soonest.contains(name) ? soonest.at(name) : 0;
        const std::int64_t budget = agent.settings.storageBudget;
        if (budget > 0 && (!host.closed || host.isDormant) && m_checkpoints.usageOn(name).bytes >= budget) {
            const std::int64_t used = m_checkpoints.usageOn(name).bytes;
            host.isDormant = false;
            host.closed = {"host.over_budget", {{"used", sizeText(used)}, {"budget", sizeText(budget)}}};
        }
        if (host.closed.code == "host.over_budget" || host.closed.code.starts_with("disk.")) {
            host.closed = {"disk.short", {{"cause", host.closed}, {"largest", m_checkpoints.usageOn(name).largest}}};
        }
    }
    return hosts;
}

Job Capacity::jobOf(Search& search, const SlotsByAgent& slots, const std::vector<Host>& hosts) const {
    Job job = search.demands().job();
    for (const auto& [trial, live] : search.liveRuns()) {
        if (live.occupant() == nullptr) {
            continue;
        }
        // A run that is past its last result is about to leave anyway.
        const bool canSave =
            live.run.isStaging() || (live.run.hasWorker && search.trials().at(trial).candidate.isOpen());
        Tenant& tenant =
            job.running.emplace_back(trial, Allocation(), canSave, live.eviction.has_value(), live.run.started);
        for (const RunPart& part : live.occupiedParts()) {
            if (slots.contains(part.agent)) {
                tenant.allocation.push_back({part.agent, slots.at(part.agent).heldBy(trial)});
            }
        }
    }
    if (search.queue().empty() || search.experiment().awaitsPredecessor()) {
        return job;
    }
    const Demand fresh = demandOf(search, {}, hosts);
    std::set<std::string> usable;
    for (const Host& host : hosts) {
        if (isOpenTo(host, fresh) && host.presentWidth() >= fresh.slots) {
            usable.insert(usable.end(), host.name);
        }
    }
    search.demands().setUsableHosts(std::move(usable));
    for (auto queued = search.queue().begin(); queued != search.queue().end() && job.waiting.size() < mostConsidered;
         ++queued) {
        job.waiting.emplace_back(queued->second, demandOf(search, queued->second, hosts));
    }
    // A trial keeps off a host where it has just crashed if it can go elsewhere now, or another trial can try that
    // host.
    const bool hasScout = std::ranges::any_of(
        job.waiting, [&](const auto& one) { return search.demands().hostsToAvoid(one.first).empty(); });
    for (auto& [trial, demand] : job.waiting) {
        if (const auto shunned = search.demands().hostsToAvoid(trial); !shunned.empty()) {
            Demand elsewhere = demand;
            for (const std::string& host : shunned) {
                elsewhere.barred.emplace(host, Message{"host.failed_there"});
            }
            if (hasScout || !allocate(hosts, elsewhere).empty()) {
                demand = std::move(elsewhere);
            }
        }
    }
    return job;
}

AwayOffers Capacity::awayOffers() const {
    AwayOffers offers;
    std::optional<std::vector<Host>> hosts;
    for (auto& [id, search] : m_experiments.searches()) {
        if (!search.dealer().needsPlans()) {
            continue;
        }
        if (!hosts) {
            hosts = hostsOf(slotsByAgent());
        }
        offers.emplace(id, offersFor(search, *hosts));
    }
    return offers;
}

/// The master's own machine sleeps with its lid, so once there is a server it runs only what asks for it.
bool Capacity::runsLocally(bool asksForLocal) const {
    return asksForLocal || m_fleet.anyServer() == localAgentName;
}

Demand Capacity::withDefaults(Demand demand, const std::vector<Host>& hosts) const {
    demand.isLocal = runsLocally(demand.isLocal);
    // Where there are both kinds of server, GPUs are worth waiting for.
    if (!demand.kind && !demand.isLocal && std::ranges::any_of(hosts, [&](const Host& host) {
            return suits(host, demand) && host.kind == SlotKind::Gpu;
        })) {
        demand.kind = SlotKind::Gpu;
    }
    if (const FleetAgent& local = m_fleet.agent(localAgentName);
        !demand.kind && demand.isLocal && local.usualKind() != local.offered.kind) {
        demand.kind = local.usualKind();
    }
    return demand;
}

Demand Capacity::demandOf(const Search& search, TrialId trial, const std::vector<Host>& hosts) const {
    Demand demand = withDefaults(search.demands().demandOf(trial), hosts);
    // What began on this machine goes on here if no server is of its kind.
    if (demand.kind && std::ranges::none_of(hosts, [&](const Host& host) { return suits(host, demand); })) {
        demand.isLocal = demand.isLocal || std::ranges::any_of(search.trials(), [](const auto& entry) {
                             return entry.second.holder == localAgentName;
                         });
    }
    std::vector<const Checkpoint*> inputs = search.retention().inherited();
    if (const Checkpoint* checkpoint = search.retention().startingPoint(trial)) {
        inputs.push_back(checkpoint);
        if (const Checkpoint* outputs = outputsToResume(m_checkpoints, trial)) {
            demand.copySeconds += m_transfers.secondsToCopy(*outputs);
        }
    }
    for (const Checkpoint* input : inputs) {
        demand.holders = input->holders();
        demand.copySeconds += m_transfers.secondsToCopy(*input);
    }
    const ExperimentConfig& config = search.config();
    for (const Host& host : hosts) {
        Message obstacle;
        for (const Checkpoint* input : inputs) {
            if (!obstacle && (!host.closed || host.isDormant)) {
                obstacle = m_transfers.obstacleTo({input->uuid, host.name});
            }
        }
        if (!obstacle && !config.links.empty()) {
            obstacle = errorOf([&] { std::ignore = search.specs().linksOn(host.name); });
        }
        if (const Message lack = obstacle || host.closed ? Message{} : lackOfRoom(host, demand)) {
            obstacle = {"disk.short", {{"cause", lack}, {"largest", m_checkpoints.usageOn(host.name).largest}}};
        }
        if (obstacle) {
            demand.barred.emplace(host.name, obstacle);
        }
    }
    return demand;
}

TrialLeases::Offers Capacity::offersFor(const Search& search, const std::vector<Host>& hosts) const {
    const Demand demand = demandOf(search, {}, hosts);
    TrialLeases::Offers offers;
    for (Host host : hosts) {
        if (!m_fleet.isConnected(host.name)) {
            continue;
        }
        // A machine that has been granted may start while the master is away.
        if (host.isDormant && m_fleet.agent(host.name).isGranted()) {
            host.closed = {};
        }
        TrialLeases::Offer& offer = offers[host.name] = {.kind = host.kind};
        const bool hasWarmStart =
            search.retention().startingPoint({}) == nullptr || std::ranges::count(demand.holders, host.name) > 0;
        const bool hasInheritance = search.experiment().awaitsPredecessor()
                                        ? m_successions.agentThatKnows(search) == host.name
                                        : search.retention().isInheritanceOn(host.name);
        if (search.experiment().state == ExperimentState::Active && isOpenTo(host, demand) && hasWarmStart &&
            hasInheritance && host.fullWidth() >= demand.slots) {
            offer.capacity = host.slots / std::max(1, demand.slots);
            offer.presentCapacity = (host.slots - host.lentSlots) / std::max(1, demand.slots);
        }
    }
    return offers;
}

} // namespace thresher
