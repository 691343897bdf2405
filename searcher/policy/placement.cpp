#include "searcher/policy/placement.h"

namespace thresher {
namespace {

/// Bounds the trials that ask for no slot.
constexpr int mostRunsBeyondSlots = 100;

bool isEligible(const Host& host, const Demand& demand) {
    const bool isRightPlace = demand.agent.empty() ? host.isLocal == demand.isLocal : host.name == demand.agent;
    return isRightPlace && host.kind == demand.kind.value_or(host.kind);
}

} // namespace

Host* bestFit(std::span<Host> hosts, const Demand& demand) {
    Host* best = nullptr;
    for (Host& host : hosts) {
        const bool hasRoom = std::ssize(host.freeSlots) >= demand.slots && host.runs < host.slots + mostRunsBeyondSlots;
        if (isEligible(host, demand) && hasRoom &&
            (best == nullptr || host.freeSlots.size() < best->freeSlots.size())) {
            best = &host;
        }
    }
    return best;
}

Message whyUnplaced(std::span<const Host> hosts, const Demand& demand) {
    int largest = -1;
    for (const Host& host : hosts) {
        if (isEligible(host, demand)) {
            largest = std::max(largest, host.slots);
        }
    }
    if (largest >= demand.slots) {
        return {"queue.slots_busy"};
    }
    if (largest >= 0) {
        return {"queue.too_large", {{"slots", demand.slots}, {"largest", largest}}};
    }
    if (!demand.agent.empty()) {
        return {"queue.checkpoint_offline", {{"agent", demand.agent}}};
    }
    return demand.kind ? Message{"queue.no_agent_of_kind", {{"kind", *demand.kind}}} : Message{"queue.no_agent"};
}

} // namespace thresher
