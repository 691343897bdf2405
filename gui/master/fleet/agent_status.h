#pragma once

#include "gui/api/servers.h"
#include "gui/master/store/records/server.h"

namespace thresher {

/// An agent's stored record, and what the master has last heard from it. api::AgentView explains the fields.
struct AgentStatus {
    Server server;
    bool isConnected = false;
    Message problem;
    SlotKind kind = SlotKind::Cpu;
    int slots = 0;
    Message activity;
    std::optional<api::Question> question;
    bool isDismissed = false;
    int redials = 0;
    wire::AgentFacts facts;
    HostReport report;
    std::optional<wire::JobsReport> batch;
    std::optional<BatchJob> job;
};

/// Without `busySlots`, which the fleet does not know.
api::AgentView viewOf(const AgentStatus& agent);

} // namespace thresher
