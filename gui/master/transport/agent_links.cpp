#include "gui/master/transport/agent_links.h"

#include "common/base/invariant.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/master/transport/local_transport.h"
#include "gui/master/transport/ssh_transport.h"
#include "gui/master/transport/tcp_transport.h"

#include <algorithm>

namespace thresher {

void AgentLinks::follow(const std::map<std::string, FleetAgent>& agents) {
    std::map<std::string, std::string> providers;
    for (const auto& [name, agent] : agents) {
        if (const auto* relayed = agent.server.reachedBy<RelayedRoute>()) {
            providers[name] = relayed->provider;
            continue;
        }
        const Way way{agent.server.route, ServerSettings::from(agent.server.settings).dataFolder, agent.isProvider(),
                      agent.redials};
        const auto known = m_links.find(name);
        AgentLink& link = known != m_links.end() && known->second.way == way ? known->second.link : addLink(name, way);
        link.setAsking(agent.question.has_value());
        link.setDismissed(agent.isDismissed);
    }
    m_relayed.follow(providers);
    for (auto next = m_links.begin(); next != m_links.end();) {
        const auto entry = next++;
        if (agents.contains(entry->first)) {
            continue;
        }
        auto removed = m_links.extract(entry);
        if (AgentLink& link = removed.mapped().link; link.isUp() && link.transport().installsAgent()) {
            link.uninstallAgent();
            m_uninstalling.push_back(std::move(removed));
        }
    }
}

void AgentLinks::dropAll() {
    m_links.clear();
    m_relayed.follow({});
}

void AgentLinks::tend() {
    const Millis longestRest = Pulse::longestRest(pingInterval(), m_links.size());
    for (auto& [name, entry] : m_links) {
        // Its predecessor is still removing the folder that it would use.
        if (!entry.link.isUp() &&
            std::ranges::any_of(m_uninstalling, [&](const auto& old) { return old.key() == name; })) {
            entry.link.delayDialling();
        }
        // A provider passes each ping on to its agents.
        entry.link.tend(m_linkEvents, entry.way.isProvider ? 0 : longestRest);
    }
    std::erase_if(m_uninstalling, [](auto& old) { return old.mapped().link.hasUninstalled(); });
}

void AgentLinks::send(const std::string& agent, const wire::ToAgent& message) {
    if (auto envelope = m_relayed.wrap(agent, message)) {
        m_links.at(envelope->provider).link.send(std::move(envelope->message));
    } else {
        m_links.at(agent).link.send(message);
    }
}

Millis AgentLinks::watchWith(Poller& poller) const {
    Millis due = INT64_MAX;
    for (const auto& [name, entry] : m_links) {
        due = std::min(due, entry.link.watchWith(poller));
    }
    return due;
}

void AgentLinks::noteNews(const Poller& poller) {
    for (auto& [name, entry] : m_links) {
        entry.link.noteNews(poller);
    }
}

void AgentLinks::reachLocalAgent() {
    if (!m_links.contains(localAgentName)) {
        addLink(localAgentName, {LocalRoute{}});
    }
}

void AgentLinks::stopLocalAgent() {
    // A workspace that has become a copy has no links, but may have runs left.
    reachLocalAgent();
    m_links.at(localAgentName).link.stopAgent();
}

bool AgentLinks::mayHaveLocalProcesses() const {
    return m_links.at(localAgentName).link.transport().isStartingAgent() || hasAgentProcesses(m_workspace.localAgent());
}

void AgentLinks::onMessage(const std::string& agent, const wire::ToMaster& message) {
    if (const auto* relayed = std::get_if<wire::Relayed>(&message)) {
        m_relayed.unwrap(agent, *relayed, m_events);
    } else {
        m_events.onMessage(agent, message);
    }
}

std::unique_ptr<Transport> AgentLinks::transportFor(const std::string& name, const Way& way) const {
    if (const auto* ssh = std::get_if<SshRoute>(&way.route)) {
        return std::make_unique<SshTransport>(SshTransport::Target{name, ssh->host, way.dataFolder}, m_workspace.root(),
                                              m_hello.workspace);
    }
    if (const auto* tcp = std::get_if<TcpRoute>(&way.route)) {
        return std::make_unique<TcpTransport>(tcp->address, tcp->key, m_keys);
    }
    invariant(std::holds_alternative<LocalRoute>(way.route), "each route that is dialled has a transport");
    return std::make_unique<LocalTransport>(m_workspace.localAgent());
}

AgentLink& AgentLinks::addLink(const std::string& name, const Way& way) {
    const auto old = m_links.find(name);
    const bool wasUp = old != m_links.end() && old->second.link.isUp();
    m_links.erase(name);
    m_events.onDisconnected(name, {});
    wire::Hello hello = m_hello;
    if (std::holds_alternative<LocalRoute>(way.route)) {
        hello.environment = currentEnvironment();
    }
    AgentLink& link =
        m_links.try_emplace(name, way, name, transportFor(name, way), std::move(hello)).first->second.link;
    if (wasUp) {
        link.delayDialling();
    }
    return link;
}

} // namespace thresher
