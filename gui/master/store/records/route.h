#pragma once

#include "common/base/fields.h"

namespace thresher {

/// To the agent on the master's own machine.
struct LocalRoute {
    bool operator==(const LocalRoute&) const = default;
};

struct TcpRoute {
    std::string address;
    /// The agent's public key, in hexadecimal.
    std::string key;
    bool operator==(const TcpRoute&) const = default;
};

struct SshRoute {
    /// What follows `ssh`.
    std::string host;
    bool operator==(const SshRoute&) const = default;
};

/// Through the link to the server that has provided the agent, such as a cluster's login node.
struct RelayedRoute {
    std::string provider;
    /// The nodes of a group come and go together, as those of a batch job do. Both count from 1.
    int group = 0;
    int node = 0;
    bool operator==(const RelayedRoute&) const = default;
};

/// How the master reaches an agent.
using Route = std::variant<LocalRoute, TcpRoute, SshRoute, RelayedRoute>;

/// A Route as the database and the API have it: the fields of the other kinds are empty.
struct FlatRoute {
    std::string address;
    std::string key;
    std::string sshHost;
    std::string cluster;
    int job = 0;
    int node = 0;

    static FlatRoute of(const Route& route);
    [[nodiscard]] Route route() const;
    THRESHER_FIELDS(FlatRoute, address, key, sshHost, cluster, job, node)
};

} // namespace thresher
