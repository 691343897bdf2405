#include "gui/master/placement/placer.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

/// Where the other hosts of a run should look for this one.
std::vector<std::string> addressesOf(const FleetAgent& agent) {
    std::vector<std::string> addresses;
    for (const auto& [interface, address] : agent.report.addresses) {
        const bool isLastResort = address.starts_with("127.") && !addresses.empty();
        if (agent.settings.interface.empty() ? !isLastResort : interface == agent.settings.interface) {
            addresses.push_back(address);
        }
    }
    return addresses;
}

void evictForShutdown(Search& search) {
    for (const auto& [trial, live] : search.liveRuns()) {
        if (live.run.agent == localAgentName && live.occupant() != nullptr) {
            search.starter().setEviction(trial, Eviction{{"evict.shutdown"}, Eviction::Urgency::Awaited});
        }
    }
}

} // namespace

void Placer::place() {
    std::vector<Search*> busy;
    for (auto& [id, search] : m_experiments.searches()) {
        if (search.queue().empty() && search.liveRuns().empty()) {
            continue;
        }
        busy.push_back(&search);
        if (m_evictsLocalRuns) {
            evictForShutdown(search);
        }
    }
    // Staging comes before placing, since it may free slots, and after it, for the runs that have just begun.
    m_stager.stageRuns(busy);
    if (m_isPlacing && !busy.empty()) {
        while (placeSome(busy)) {
        }
        switchLocalSlotsIfStuck(busy);
        m_stager.stageRuns(busy);
    }
}

bool Placer::mayHaveLocalRuns() const {
    const auto isLocal = [](const auto& live) { return live.second.run.agent == localAgentName; };
    return !m_fleet.isConnected(localAgentName) ||
           std::ranges::any_of(std::views::values(m_experiments.searches()),
                               [&](const Search& search) { return std::ranges::any_of(search.liveRuns(), isLocal); });
}

bool Placer::placeSome(const std::vector<Search*>& busy) {
    const SlotsByAgent slots = m_capacity.slotsByAgent();
    std::vector<Host> hosts = m_capacity.hostsOf(slots);
    std::vector<Job> jobs(busy.size());
    std::ranges::transform(busy, jobs.begin(), [&](Search* search) { return m_capacity.jobOf(*search, slots, hosts); });
    auto all = schedule(std::move(hosts), std::move(jobs));
    bool mayHaveMore = false;
    for (Search* search : busy) {
        Decisions& decisions = all.at(search->experiment().id);
        for (const auto& [trial, live] : search->liveRuns()) {
            std::optional<Eviction> eviction = forcedEviction(live.occupiedParts());
            if (!eviction && decisions.evictions[trial]) {
                eviction = Eviction{decisions.evictions[trial]};
            }
            search->starter().setEviction(trial, std::move(eviction));
        }
        const bool hadMore = search->queue().size() > Capacity::mostConsidered;
        for (const auto& [trial, allocation] : decisions.starts) {
            // The first run fixes the experiment's kind of slots.
            const SlotKind kind = slots.at(allocation.front().host).host().kind;
            if (search->experiment().slotKind.value_or(kind) == kind) {
                start(*search, trial, allocation, slots);
            }
            mayHaveMore = mayHaveMore || hadMore;
        }
        const Message ofTheRest = decisions.waits.empty() ? Message{} : decisions.waits.rbegin()->second;
        search->views().setWaits(std::move(decisions.waits), ofTheRest);
    }
    return mayHaveMore;
}

std::optional<Eviction> Placer::forcedEviction(const std::vector<RunPart>& parts) const {
    for (const RunPart& part : parts) {
        if (part.hasEnded || !m_fleet.agents().contains(part.agent)) {
            continue;
        }
        if (auto eviction = whyMustLeave(m_fleet.agent(part.agent), part)) {
            return eviction;
        }
    }
    return {};
}

void Placer::start(Search& search, TrialId trial, const Allocation& allocation, const SlotsByAgent& slots) {
    std::vector<RunPart> parts;
    for (const auto& [host, taken] : allocation) {
        parts.push_back({host, taken, slots.at(host).gpusOf(taken)});
    }
    const FleetAgent& chief = m_fleet.agent(allocation.front().host);
    auto facts = factsOf(chief, parts.front());
    m_experiments.moveToBackOfLine(search);
    search.starter().start(trial, std::move(parts),
                           allocation.size() > 1 ? addressesOf(chief) : std::vector<std::string>(),
                           {chief.offered.kind, chief.slots}, std::move(facts));
}

/// A machine with GPUs offers them or CPU slots, never both. An experiment keeps to the kind that it began on, so the
/// machine changes over when it is left idle. CPUs go first then, since other people may hold the GPUs for days.
void Placer::switchLocalSlotsIfStuck(const std::vector<Search*>& busy) {
    const FleetAgent& local = m_fleet.agent(localAgentName);
    if (!local.isConnected || local.own.kind != SlotKind::Gpu) {
        return;
    }
    std::map<SlotKind, int> wanted;
    for (const Search* search : busy) {
        const Experiment& experiment = search->experiment();
        if (m_capacity.runsLocally(experiment.isLocal) && !search->queue().empty() && !experiment.awaitsPredecessor()) {
            int& count = wanted[experiment.slotKind.value_or(local.usualKind())];
            count = std::max(count, experiment.slotCount);
        }
    }
    const SlotKind kind = wanted.contains(SlotKind::Cpu) ? SlotKind::Cpu : SlotKind::Gpu;
    if (!wanted.empty() && kind != local.offered.kind &&
        m_capacity.slotsByAgent().at(localAgentName).host().runs == 0) {
        m_fleet.setLocalCpuSlots(kind == SlotKind::Cpu ? wanted[kind] : 0, false);
    }
}

} // namespace thresher
