#pragma once

#include "gui/master/fleet/provisioner.h"
#include "gui/master/store/surroundings.h"

namespace thresher {

/// An agent's stored record, and what the master has last heard from it.
struct FleetAgent {
    Server server;
    /// The agent's own, with the server's over them.
    ServerSettings settings;
    Millis addedAt = 0;

    // Its connection. api::AgentView explains the fields that it shares.
    bool isConnected = false;
    Message problem;
    Message activity;
    bool isDismissed = false;
    int redials = 0;
    std::optional<api::Question> question;
    /// The ssh that waits for that question's answer, and the clients that wait for Findings.
    std::optional<Caller> asker;
    std::vector<Caller> examiners;

    // What it has said of itself.
    /// The number of its last Welcome; 0 before the first.
    std::int64_t welcome = 0;
    wire::AgentFacts facts;
    HostReport report;
    api::GpuHistory history;

    /// What it offers now, and what it would with no count of CPU slots set; before GPUs are shared or left out.
    wire::Slots offered;
    wire::Slots own;
    /// For the local agent: a count that overrides its settings until the master stops.
    std::optional<int> cpuSlots;
    bool hasCpuSlotsForAll = false;
    /// What trials can have of `offered`.
    int slots = 0;

    /// Set for a provider.
    std::unique_ptr<Provisioner> provisioner;
    /// Set for an agent that a provider has made.
    std::optional<Provision> provision;
    /// Its provider's settings no longer call for it, but it still holds something.
    bool isSurplus = false;

    [[nodiscard]] bool isProvider() const { return provisioner != nullptr; }
    [[nodiscard]] bool runsTrials() const { return !server.isProvisional && !isProvider(); }
    /// The kind of slots for an experiment that has not asked for one. Another's `--cpu-slots` does not change it.
    [[nodiscard]] SlotKind usualKind() const {
        return hasCpuSlotsForAll || settings.cpuSlots > 0 ? offered.kind : own.kind;
    }
    /// Empty for an agent that no provider has made.
    [[nodiscard]] std::string provider() const {
        const auto* route = server.reachedBy<RelayedRoute>();
        return route != nullptr ? route->provider : "";
    }
    /// Whether a provisioner has got it a machine, which runs or may start while the master is away.
    [[nodiscard]] bool isGranted() const { return provision && provision->isGranted; }
};

/// Without `busySlots`, which the fleet does not know.
api::AgentView viewOf(const FleetAgent& agent);

} // namespace thresher
