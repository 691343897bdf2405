#include "gui/master/store/records/route.h"

namespace thresher {

FlatRoute FlatRoute::of(const Route& route) {
    return std::visit(Overloaded{[](const LocalRoute& /*local*/) { return FlatRoute{}; },
                                 [](const TcpRoute& tcp) { return FlatRoute{.address = tcp.address, .key = tcp.key}; },
                                 [](const SshRoute& ssh) { return FlatRoute{.sshHost = ssh.host}; },
                                 [](const RelayedRoute& relayed) {
                                     return FlatRoute{
                                         .cluster = relayed.provider, .job = relayed.group, .node = relayed.node};
                                 }},
                      route);
}

Route FlatRoute::route() const {
    if (!cluster.empty()) {
        return RelayedRoute{cluster, job, node};
    }
    if (!sshHost.empty()) {
        return SshRoute{sshHost};
    }
    if (!address.empty()) {
        return TcpRoute{address, key};
    }
    return LocalRoute{};
}

} // namespace thresher
