#include "gui/master/transport/relayed_links.h"

namespace thresher {

void RelayedLinks::follow(const std::map<std::string, std::string>& providers) {
    std::erase_if(m_relays, [&](const auto& entry) { return !providers.contains(entry.first); });
    for (const auto& [agent, provider] : providers) {
        m_relays.try_emplace(agent, Relay{provider});
    }
}

std::optional<RelayedLinks::Envelope> RelayedLinks::wrap(const std::string& agent, const wire::ToAgent& message) const {
    const auto found = m_relays.find(agent);
    if (found == m_relays.end()) {
        return std::nullopt;
    }
    const auto& [provider, connection] = found->second;
    return Envelope{provider, {agent.substr(provider.size() + 1), connection, Bytes(wire::encode(message))}};
}

void RelayedLinks::unwrap(const std::string& provider, const wire::Relayed& relayed, const LinkEvents& events) {
    const std::string agent = provider + "/" + relayed.pilot;
    const auto found = m_relays.find(agent);
    if (found == m_relays.end() || found->second.provider != provider) {
        return;
    }
    if (relayed.end) {
        events.onDisconnected(agent, relayed.end);
        return;
    }
    found->second.connection = relayed.connection;
    events.onMessage(agent, wire::decodeToMaster(relayed.message.view()));
}

} // namespace thresher
