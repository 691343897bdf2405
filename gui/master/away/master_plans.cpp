#include "gui/master/services/master.h"

#include "common/serial/packing.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

void Master::reconcile(const std::string& agent, const wire::Welcome& welcome) {
    auto report = unpack<away::Report>(welcome.awayReport.view());
    const AgentStatus& view = m_fleet.agent(agent).view;
    const bool hasActed = !report.changes.empty();
    // A run that the agent has started alone is not the proposal that has its name.
    std::set<RunId> received(welcome.runs.begin(), welcome.runs.end());
    std::vector<ExperimentId> unknown;
    for (const away::Change& change : report.changes) {
        for (const away::HeldTrial& trial : change.trials) {
            std::erase_if(received, [&](const RunId& id) {
                const auto run = std::ranges::find(trial.runs, id, &away::HeldRun::id);
                return run != trial.runs.end() && run->isOwn;
            });
            m_surroundings.store.skipIds(change.experiment, trial.id);
        }
        if (change.terms && !m_searches.contains(change.experiment) && m_trash.find(change.experiment) == nullptr) {
            unknown.push_back(change.experiment);
        }
    }
    if (report.grant != view.server.grant) {
        report.changes.clear();
    }
    std::set<TrialId> incomplete;
    for (auto& [id, search] : m_searches) {
        if (hasActed) {
            search.withdrawProposals(agent, received);
        }
        const auto change = std::ranges::find(report.changes, id, &away::Change::experiment);
        if (change != report.changes.end() && !hasEnded(search.experiment().state)) {
            std::ranges::copy(search.adopt(agent, *change, {view.kind, view.slots}, factsOf(view, {})),
                              std::inserter(incomplete, incomplete.end()));
        }
        search.onConnected(agent);
    }
    if (report.checkpoints) {
        std::vector<Message> losses = takeStock(agent, std::move(*report.checkpoints), incomplete);
        if (!incomplete.empty()) {
            losses.push_back(
                {"restore.trials_incomplete", {{"count", incomplete.size()}, {"trial", *incomplete.begin()}}});
        }
        for (const ExperimentId id : unknown) {
            losses.push_back({"restore.unknown_experiment", {{"id", id}, {"agent", agent}}});
        }
        m_fleet.noteLosses(agent, std::move(losses));
    }
}

std::vector<Message> Master::takeStock(const std::string& agent, std::vector<away::FoundCheckpoint> found,
                                       std::set<TrialId>& incomplete) {
    std::ranges::sort(found, {}, [](const auto& one) { return std::pair(one.run, one.record.time); });
    const auto expected = m_checkpoints.storedOn(agent);
    std::set<std::string> missing(expected.begin(), expected.end());
    std::int64_t strays = 0;
    for (const away::FoundCheckpoint& checkpoint : found) {
        missing.erase(checkpoint.record.uuid);
        m_surroundings.store.skipIds({}, checkpoint.run.trial);
        if (m_checkpoints.find(checkpoint.record.uuid) != nullptr) {
            continue;
        }
        Search* search = findSearch(checkpoint.run.trial);
        if (search == nullptr) {
            ++strays;
            continue;
        }
        if (!search->expects(checkpoint.run, agent) &&
            checkpoint.record.steps > search->trials().at(checkpoint.run.trial).steps) {
            incomplete.insert(checkpoint.run.trial);
        }
        search->recover(agent, checkpoint);
    }
    std::vector<Message> losses;
    for (const std::string& uuid : missing) {
        m_checkpoints.markMissing(uuid, agent);
    }
    if (!missing.empty()) {
        losses.push_back({"restore.checkpoints_gone", {{"count", missing.size()}, {"agent", agent}}});
    }
    if (strays > 0) {
        losses.push_back({"restore.stray_checkpoints",
                          {{"count", strays}, {"agent", agent}, {"path", m_fleet.agent(agent).view.facts.folder}}});
    }
    for (auto& [id, search] : m_searches) {
        search.pauseIfWarmStartIsLost();
    }
    return losses;
}

void Master::supplyPlans() {
    std::map<std::string, away::Update> updates;
    std::optional<std::vector<Host>> hosts;
    for (auto& [id, search] : m_searches) {
        if (search.needsPlans()) {
            for (auto& [agent, change] :
                 search.supply(offersFor(search, hosts ? *hosts : hosts.emplace(hostsOf(slotsByAgent()))))) {
                updates[agent].changes.push_back(std::move(change));
            }
        }
    }
    auto& letters = m_surroundings.outbox.toAgents;
    for (const auto& [name, agent] : m_fleet.agents()) {
        if (!agent.view.isConnected) {
            continue;
        }
        const auto [told, isWhole] = m_setups.try_emplace(name);
        const away::Setup setup{agent.view.server.grant, isWhole ? m_surroundings.store.epoch() : told->second.epoch,
                                agent.settings, agent.offered.kind == SlotKind::Cpu ? agent.offered.count : 0};
        if (std::exchange(told->second, setup) != setup || isWhole) {
            updates[name].setup = setup;
        }
        if (const auto update = updates.find(name); update != updates.end()) {
            letters.emplace(letters.begin(), name,
                            wire::UpdatePlan{m_surroundings.planVersion,
                                             isWhole ? std::optional(agent.welcome) : std::nullopt,
                                             Bytes(pack(update->second))});
        }
    }
    ++m_surroundings.planVersion;
}

Custody::Offers Master::offersFor(const Search& search, const std::vector<Host>& hosts) const {
    const Demand demand = demandOf(search, {}, hosts);
    Custody::Offers offers;
    for (Host host : hosts) {
        if (!m_fleet.isConnected(host.name)) {
            continue;
        }
        // A job that waits in its cluster's queue may start while the master is away.
        if (host.isDormant && m_fleet.agent(host.name).view.job) {
            host.closed = {};
        }
        Custody::Offer& offer = offers[host.name] = {.kind = host.kind};
        const bool hasWarmStart =
            search.startingPoint({}) == nullptr || std::ranges::count(demand.holders, host.name) > 0;
        if (search.experiment().state == ExperimentState::Active && isOpenTo(host, demand) && hasWarmStart &&
            host.slots / host.slotsPerGpu >= demand.slots) {
            offer.capacity = host.slots / std::max(1, demand.slots);
            offer.presentCapacity = (host.slots - host.lentSlots) / std::max(1, demand.slots);
        }
    }
    return offers;
}

} // namespace thresher
