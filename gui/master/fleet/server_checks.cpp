#include "gui/master/fleet/server_checks.h"

#include "common/wire/curve_keys.h"

namespace thresher {
namespace {

void checkRoute(const Server& server) {
    if (const auto* ssh = server.reachedBy<SshRoute>()) {
        checkSshHost(ssh->host);
        return;
    }
    const auto* tcp = server.reachedBy<TcpRoute>();
    if (tcp == nullptr || !tcp->address.starts_with("tcp://") || tcp->address.rfind(':') == tcp->address.find(':')) {
        refuse("link.bad_address", {{"address", tcp != nullptr ? tcp->address : ""}});
    }
    parsePublicKey(tcp->key);
}

/// The names under "PROVIDER/" are for the agents that it provides.
bool clashesInName(const Server& server, const FleetAgent& other) {
    const std::string& otherName = other.server.name;
    if (other.isProvider() && server.name.starts_with(otherName + "/")) {
        return true;
    }
    return otherName.starts_with(server.name + "/") && other.provider().empty() &&
           Provisioner::forSettings(server.settings) != nullptr;
}

bool leadsToSameAgent(const Server& server, const FleetAgent& other) {
    if (const auto* tcp = server.reachedBy<TcpRoute>()) {
        const auto* known = other.server.reachedBy<TcpRoute>();
        return known != nullptr && parsePublicKey(known->key) == parsePublicKey(tcp->key);
    }
    return server.route == other.server.route &&
           ServerSettings::from(server.settings).dataFolder == other.settings.dataFolder;
}

} // namespace

void checkNewServer(const Server& server, const std::map<std::string, FleetAgent>& agents) {
    if (server.name.empty() || server.name == localAgentName) {
        refuse("agent.bad_name", {{"agent", server.name}});
    }
    checkRoute(server);
    for (const auto& [name, other] : agents) {
        if (clashesInName(server, other)) {
            refuse("agent.bad_name", {{"agent", server.name}});
        }
    }
    for (const auto& [name, other] : agents) {
        if (leadsToSameAgent(server, other) && name != server.name && !other.server.isProvisional) {
            refuse("agent.added_already", {{"agent", name}});
        }
    }
}

void checkSettingsFitRoute(const Server& server) {
    if (server.reachedBy<SshRoute>() != nullptr) {
        return;
    }
    if (server.settings.contains("data_folder")) {
        refuse("setting.only_over_ssh", {{"agent", server.name}});
    }
    if (describesCluster(server.settings)) {
        refuse("setting.batch_needs_ssh");
    }
}

} // namespace thresher
