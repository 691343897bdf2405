#pragma once

#include "gui/master/fleet/fleet_agent.h"
#include "gui/master/store/records/run.h"
#include "searcher/engine/eviction.h"
#include "searcher/scheduling/host_slots.h"

namespace thresher {

inline Equipment equipmentOf(const FleetAgent& agent) {
    return {agent.offered, agent.settings, agent.report};
}

HostSlots slotsOf(const FleetAgent& agent, const std::vector<Seat>& seats);

std::vector<api::SlotView> viewsOf(const HostSlots& slots);

/// What a run has run on, for `Run::facts`.
std::map<std::string, std::string> factsOf(const FleetAgent& agent, const RunPart& part);

/// Why a run must leave the agent, whoever else wants its slots; nothing if it may stay.
std::optional<Eviction> whyMustLeave(const FleetAgent& agent, const RunPart& part);

} // namespace thresher
