#include "gui/master/services/master.h"

#include "common/os/files.h"
#include "gui/master/checkpoints/trial_outputs.h"

#include <algorithm>

namespace thresher {
namespace {

/// Of each experiment's queue, so that the work of one round does not grow with it.
constexpr std::size_t mostConsidered = 128;

/// Where the other hosts of a run should look for this one.
std::vector<std::string> addressesOf(const Fleet::Agent& agent) {
    std::vector<std::string> addresses;
    for (const auto& [interface, address] : agent.view.report.addresses) {
        const bool isLastResort = address.starts_with("127.") && !addresses.empty();
        if (agent.settings.interface.empty() ? !isLastResort : interface == agent.settings.interface) {
            addresses.push_back(address);
        }
    }
    return addresses;
}

} // namespace

void Master::place() {
    std::vector<Search*> busy;
    for (auto& [id, search] : m_searches) {
        if (!search.queue().empty() || !search.liveRuns().empty()) {
            busy.push_back(&search);
        }
    }
    for (Search* search : m_evictsLocalRuns ? busy : std::vector<Search*>()) {
        for (const auto& [trial, live] : search->liveRuns()) {
            if (live.run.agent == localAgentName && live.occupant() != nullptr) {
                search->setEviction(trial, {"evict.shutdown"}, true);
            }
        }
    }
    // Before, since it may free slots, and after, for the runs that have just begun.
    stageRuns(busy);
    if (m_isPlacing && !busy.empty()) {
        switchLocalSlotsIfStuck(busy);
        while (placeSome(busy)) {
        }
        stageRuns(busy);
    }
}

bool Master::placeSome(const std::vector<Search*>& busy) {
    const SlotsByAgent slots = slotsByAgent();
    const std::vector<Host> hosts = hostsOf(slots);
    std::vector<Job> jobs(busy.size());
    std::ranges::transform(busy, jobs.begin(), [&](Search* search) { return jobOf(*search, slots, hosts); });
    auto all = schedule(hosts, std::move(jobs));
    bool mayHaveMore = false;
    for (Search* search : busy) {
        Decisions& decisions = all.at(search->experiment().id);
        for (const auto& [trial, live] : search->liveRuns()) {
            Message forced;
            for (const RunPart& part : live.occupiedParts()) {
                forced = forced || part.hasEnded || !m_fleet.agents().contains(part.agent)
                             ? forced
                             : whyMustLeave(m_fleet.agent(part.agent), part);
            }
            search->setEviction(trial, forced ? forced : decisions.evictions[trial], static_cast<bool>(forced));
        }
        const bool hadMore = search->queue().size() > mostConsidered;
        for (const auto& [trial, allocation] : decisions.starts) {
            // The first run fixes the experiment's kind of slots.
            const SlotKind kind = slots.at(allocation.front().host).host().kind;
            if (search->experiment().slotKind.value_or(kind) == kind) {
                start(*search, trial, allocation, slots);
            }
            mayHaveMore = mayHaveMore || hadMore;
        }
        const Message ofTheRest = decisions.waits.empty() ? Message{} : decisions.waits.rbegin()->second;
        search->setWaits(std::move(decisions.waits), ofTheRest);
    }
    return mayHaveMore;
}

void Master::start(Search& search, TrialId trial, const Allocation& allocation, const SlotsByAgent& slots) {
    std::vector<RunPart> parts;
    for (const auto& [host, taken] : allocation) {
        parts.push_back({host, taken, slots.at(host).gpusOf(taken)});
    }
    const Fleet::Agent& chief = m_fleet.agent(allocation.front().host);
    auto facts = factsOf(chief.view, parts.front());
    search.setTurn(++m_lastTurn);
    search.startRun(trial, std::move(parts), allocation.size() > 1 ? addressesOf(chief) : std::vector<std::string>(),
                    {chief.view.kind, chief.view.slots}, std::move(facts));
}

std::set<Transfers::Goal> Master::stage(Search& search, const Run& run) {
    Message obstacle = search.obstacleToClearing(run);
    std::set<Transfers::Goal> missing;
    for (const RunPart& part : run.parts()) {
        if (!obstacle && !m_fleet.isConnected(part.agent)) {
            obstacle = {"agent.not_connected", {{"agent", part.agent}}};
        }
        if (run.checkpoint.empty()) {
            continue;
        }
        obstacle = obstacle ? obstacle : m_transfers.obstacleTo({run.checkpoint, part.agent});
        if (!obstacle && !m_checkpoints.stored(run.checkpoint).isOn(part.agent)) {
            missing.emplace(run.checkpoint, part.agent);
        }
    }
    if (obstacle) {
        search.callOff(run.id.trial, obstacle);
        return {};
    }
    // A checkpoint in shared storage lets a trial go on while its last server is away, and its outputs must not undo
    // that.
    for (const auto& [agent, uuid] : run.outputs) {
        if (const Message lack = m_transfers.obstacleTo({uuid, agent})) {
            search.goWithoutOutputs(run.id.trial, agent, lack);
        } else if (!m_checkpoints.stored(uuid).isOn(agent)) {
            missing.emplace(uuid, agent);
        }
    }
    if (!missing.empty()) {
        const int percent = static_cast<int>(m_transfers.progressOf(*missing.begin()) * 20) * 5;
        search.setStagingStatus(run.id.trial,
                                {"trial.copying", {{"agent", missing.begin()->second}, {"percent", percent}}});
    } else if (search.isCleared(run)) {
        search.launch(run.id.trial);
    }
    return missing;
}

void Master::stageRuns(const std::vector<Search*>& busy) {
    std::set<Transfers::Goal> goals;
    for (Search* search : busy) {
        std::vector<Run> staging;
        for (const auto& [trial, live] : search->liveRuns()) {
            if (live.run.isStaging) {
                staging.push_back(live.run);
            }
        }
        for (const Run& run : staging) {
            goals.merge(stage(*search, run));
        }
    }
    m_transfers.pursue(goals);
}

/// A machine with GPUs offers them or CPU slots, never both. An experiment keeps to the kind that it began on, so the
/// machine changes over when it is idle and only the other kind is wanted.
void Master::switchLocalSlotsIfStuck(const std::vector<Search*>& busy) {
    const Fleet::Agent& local = m_fleet.agent(localAgentName);
    if (!local.view.isConnected || local.own.kind != SlotKind::Gpu) {
        return;
    }
    const Experiment* stuck = nullptr;
    for (const Search* search : busy) {
        const Experiment& experiment = search->experiment();
        if (!runsLocally(experiment.isLocal) || search->queue().empty()) {
            continue;
        }
        if (experiment.slotKind.value_or(local.view.kind) == local.view.kind) {
            return;
        }
        stuck = &experiment;
    }
    if (stuck != nullptr && slotsByAgent().at(localAgentName).host().runs == 0) {
        m_fleet.setLocalCpuSlots(local.view.kind == SlotKind::Cpu ? 0 : stuck->slotCount);
    }
}

Master::SlotsByAgent Master::slotsByAgent() const {
    std::map<std::string, std::vector<Seat>> seats;
    for (const auto& [id, search] : m_searches) {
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

std::vector<Host> Master::hostsOf(const SlotsByAgent& slots) const {
    std::map<std::string, double> soonest;
    for (const auto& [id, search] : m_searches) {
        for (const auto& [trial, live] : search.liveRuns()) {
            if (live.occupant() == nullptr) {
                continue;
            }
            const double left = search.secondsLeft(*live.occupant());
            double& seconds = soonest.try_emplace(live.run.agent, left).first->second;
            seconds = std::min(seconds, left);
        }
    }
    std::vector<Host> hosts;
    hosts.reserve(slots.size());
    for (const auto& [name, one] : slots) {
        const Fleet::Agent& agent = m_fleet.agent(name);
        if (agent.view.server.isProvisional || agent.view.server.isCluster()) {
            continue;
        }
        Host& host = hosts.emplace_back(one.host());
        host.secondsUntilFree = soonest.contains(name) ? soonest.at(name) : 0;
        const std::int64_t budget = agent.settings.storageBudget;
        if (const std::int64_t used =
                budget > 0 && (!host.closed || host.isDormant) ? m_checkpoints.usageOn(name).bytes : -1;
            used >= budget) {
            host.isDormant = false;
            host.closed = {"host.over_budget", {{"used", sizeText(used)}, {"budget", sizeText(budget)}}};
        }
        if (host.closed.code == "host.over_budget" || host.closed.code.starts_with("disk.")) {
            host.closed = {"disk.short", {{"cause", host.closed}, {"largest", m_checkpoints.usageOn(name).largest}}};
        }
    }
    return hosts;
}

/// The master's own machine sleeps with its lid, so once there is a server it runs only what asks for it.
bool Master::runsLocally(bool asksForIt) const {
    return asksForIt || m_fleet.anyServer() == localAgentName;
}

Demand Master::aimed(Demand demand, const std::vector<Host>& hosts) const {
    demand.isLocal = runsLocally(demand.isLocal);
    // Where there are both kinds of server, GPUs are worth waiting for.
    if (!demand.kind && !demand.isLocal && std::ranges::any_of(hosts, [&](const Host& host) {
            return suits(host, demand) && host.kind == SlotKind::Gpu;
        })) {
        demand.kind = SlotKind::Gpu;
    }
    return demand;
}

Demand Master::demandOf(const Search& search, TrialId trial, const std::vector<Host>& hosts) const {
    Demand demand = aimed(search.demandOf(trial), hosts);
    // What began on this machine goes on here if no server is of its kind.
    if (demand.kind && std::ranges::none_of(hosts, [&](const Host& host) { return suits(host, demand); })) {
        demand.isLocal = demand.isLocal || std::ranges::any_of(search.trials(), [](const auto& entry) {
                             return entry.second.holder == localAgentName;
                         });
    }
    const Checkpoint* checkpoint = search.startingPoint(trial);
    if (checkpoint != nullptr) {
        demand.holders = checkpoint->holders();
        demand.copySeconds = m_transfers.secondsToCopy(*checkpoint);
        if (const Checkpoint* outputs = outputsToResume(m_checkpoints, trial)) {
            demand.copySeconds += m_transfers.secondsToCopy(*outputs);
        }
    }
    const ExperimentConfig& config = search.config();
    for (const Host& host : hosts) {
        Message obstacle = checkpoint != nullptr && (!host.closed || host.isDormant)
                               ? m_transfers.obstacleTo({checkpoint->uuid, host.name})
                               : Message{};
        if (!obstacle && !config.links.empty()) {
            obstacle = errorOf([&] { std::ignore = search.linksOn(host.name); });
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

Job Master::jobOf(Search& search, const SlotsByAgent& slots, const std::vector<Host>& hosts) const {
    Job job = search.job();
    for (const auto& [trial, live] : search.liveRuns()) {
        if (live.occupant() == nullptr) {
            continue;
        }
        // One that is past its last result is about to leave anyway.
        const bool canSave = live.run.isStaging || (live.run.hasWorker && search.trials().at(trial).candidate.isOpen());
        Tenant& tenant =
            job.running.emplace_back(trial, Allocation(), canSave, static_cast<bool>(live.eviction), live.run.started);
        for (const RunPart& part : live.occupiedParts()) {
            if (slots.contains(part.agent)) {
                tenant.allocation.push_back({part.agent, slots.at(part.agent).heldBy(trial)});
            }
        }
    }
    if (search.queue().empty()) {
        return job;
    }
    const Demand fresh = demandOf(search, {}, hosts);
    std::set<std::string> usable;
    for (const Host& host : hosts) {
        if (isOpenTo(host, fresh) && (host.slots - host.lentSlots) / host.slotsPerGpu >= fresh.slots) {
            usable.insert(host.name);
        }
    }
    search.setUsableHosts(std::move(usable));
    for (auto queued = search.queue().begin(); queued != search.queue().end() && job.waiting.size() < mostConsidered;
         ++queued) {
        job.waiting.emplace_back(queued->second, demandOf(search, queued->second, hosts));
    }
    // A trial keeps off a host where it has just crashed if it can go elsewhere now, or another trial can try that
    // host.
    const bool hasScout =
        std::ranges::any_of(job.waiting, [&](const auto& one) { return search.hostsToShun(one.first).empty(); });
    for (auto& [trial, demand] : job.waiting) {
        if (const auto shunned = search.hostsToShun(trial); !shunned.empty()) {
            Demand elsewhere = demand;
            for (const std::string& host : shunned) {
                elsewhere.barred.emplace(host, Message{"host.failed_there"});
            }
            demand = hasScout || !allocate(hosts, elsewhere).empty() ? elsewhere : demand;
        }
    }
    return job;
}

} // namespace thresher
