#pragma once

#include "gui/master/transport/agent_link.h"

namespace thresher {

/// The transport of agents that are reached through their provider's link. The provider's agent dials them, so there is
/// only an envelope to put on and take off.
class RelayedLinks {
public:
    /// Takes the provider of each such agent, by the agent's name, which is "PROVIDER/KEY".
    void follow(const std::map<std::string, std::string>& providers);

    struct Envelope {
        std::string provider;
        wire::Relayed message;
    };
    /// Nothing if that agent is not reached in this way.
    [[nodiscard]] std::optional<Envelope> wrap(const std::string& agent, const wire::ToAgent& message) const;
    /// Passes on what has come through a provider, as if from the agent itself.
    void unwrap(const std::string& provider, const wire::Relayed& relayed, const LinkEvents& events);

private:
    struct Relay {
        std::string provider;
        /// The provider's connection to the agent, as last heard.
        std::int64_t connection = 0;
    };
    std::map<std::string, Relay> m_relays;
};

} // namespace thresher
