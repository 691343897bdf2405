#pragma once

#include "common/message.h"
#include "common/wire/run_spec.h"

#include <span>

namespace thresher {

/// A connected agent, as placement sees it.
struct Host {
    std::string name;
    bool isLocal = false;
    SlotKind kind = SlotKind::Cpu;
    int slots = 0;
    std::vector<int> freeSlots;
    int runs = 0;
};

/// What one trial needs.
struct Demand {
    int slots = 1;
    /// Whether it belongs on the master's own machine or on the servers.
    bool isLocal = true;
    /// Set once its experiment has run anywhere: results from CPUs and GPUs are not to be compared.
    std::optional<SlotKind> kind;
    /// The agent that holds its checkpoint, if it has one.
    std::string agent;
};

/// The host with the fewest free slots that suffice, which keeps large gaps whole; null if none fits now.
Host* bestFit(std::span<Host> hosts, const Demand& demand);

/// Why `bestFit` found nothing.
Message whyUnplaced(std::span<const Host> hosts, const Demand& demand);

} // namespace thresher
