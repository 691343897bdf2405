#pragma once

#include "gui/api/values.h"

namespace thresher {

/// An agent that the master dials: through ssh, or over TCP.
struct Server {
    using State = ServerState;

    std::string name;
    /// For TCP, with the agent's key in hexadecimal.
    std::string address;
    std::string key;
    /// What follows `ssh`.
    std::string sshHost;
    /// As `serverKeys` describes them.
    Json settings;
    State state = State::Enabled;
    /// It is only being tried or examined: it is not stored, gets no work, and lapses unless it is given a state.
    bool isProvisional = false;
    /// Of the agent that last answered there.
    std::string agentId;
    std::string folder;
    /// Names the plans that it has been given since it was added. What it does under any other counts for nothing.
    std::int64_t grant = 0;
    /// What it showed to be missing after the last restore.
    std::vector<Message> losses;
    /// For the agent on a node of a cluster's job: the server that is the login node, and the two numbers.
    std::string cluster;
    int job = 0;
    int node = 0;

    /// Whether it is a login node, which runs no trial itself.
    [[nodiscard]] bool isCluster() const { return describesCluster(settings); }
    bool operator==(const Server&) const = default;
    THRESHER_FIELDS(Server, name, address, key, sshHost, settings, state, isProvisional, agentId, folder, grant, losses,
                    cluster, job, node)
};

} // namespace thresher
