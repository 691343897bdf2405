#pragma once

#include "gui/master/fleet/fleet.h"
#include "gui/master/store/records/run.h"
#include "searcher/engine/eviction.h"
#include "searcher/scheduling/host_slots.h"

namespace thresher {

inline Equipment equipmentOf(const Fleet::Agent& agent) {
    return {agent.offered, agent.settings, agent.view.report};
}

HostSlots slotsOf(const Fleet::Agent& agent, const std::vector<Seat>& seats);

std::vector<api::SlotView> viewsOf(const HostSlots& slots);

/// What a run has run on, for `Run::facts`.
std::map<std::string, std::string> factsOf(const AgentStatus& agent, const RunPart& part);

/// Why a run must leave the agent, whoever else wants its slots; nothing if it may stay.
std::optional<Eviction> whyMustLeave(const Fleet::Agent& agent, const RunPart& part);

} // namespace thresher
