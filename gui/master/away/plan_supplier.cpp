#include "gui/master/away/plan_supplier.h"

#include "common/serial/packing.h"
#include "gui/master/store/store.h"

namespace thresher {

void PlanSupplier::supply(const AwayOffers& offers) {
    std::map<std::string, away::Update> updates;
    for (const auto& [id, offersForSearch] : offers) {
        for (auto& [agent, change] : m_experiments.searchOf(id).supplyPlans(offersForSearch)) {
            updates[agent].changes.push_back(std::move(change));
        }
    }
    auto& letters = m_surroundings.outbox.toAgents;
    for (const auto& [name, agent] : m_fleet.agents()) {
        if (!agent.isConnected) {
            continue;
        }
        const auto [told, isWhole] = m_setups.try_emplace(name);
        const away::Setup setup{agent.server.grant, isWhole ? m_surroundings.store.epoch() : told->second.epoch,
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

void PlanSupplier::onPlanHeld(const std::string& agent, std::int64_t version) {
    for (auto& [id, search] : m_experiments.searches()) {
        if (search.dealer().needsPlans()) {
            search.dealer().onPlanHeld(agent, version);
        }
    }
}

} // namespace thresher
