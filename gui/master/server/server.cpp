#include "gui/master/server/server.h"

#include "common/clock.h"
#include "common/crypto.h"
#include "common/log.h"
#include "common/places.h"
#include "gui/master/server/agent_link.h"
#include "gui/master/server/read_service.h"
#include "gui/master/store/store.h"

#include <list>
#include <random>

namespace thresher {
namespace {

constexpr Millis idleLimit = 600'000;
/// A subscriber that has gone shows only when something is sent to it.
constexpr Millis heartbeatInterval = 10'000;
constexpr Millis longestShutdown = 30'000;

/// Configs may hold secrets, and SQLite gives its side files the mode of this one.
fs::path privateFile(const fs::path& path) {
    if (!fs::exists(path)) {
        writeFile(path, "");
    }
    return path;
}

class MasterLoop {
public:
    MasterLoop(const Workspace& workspace, const ServeOptions& options)
        : m_workspace(workspace), m_options(options), m_store(privateFile(workspace.database())),
          m_keys(KeyPair::loadOrCreate(workspace.key())), m_listener(workspace.endpoint()),
          m_reads(workspace.database()) {
        m_master.setPublicKey(toHex(m_keys.publicKey));
        if (options.cpuSlots) {
            m_master.onRequest({}, api::SetCpuSlots{*options.cpuSlots});
        }
        followAgents(m_master.agents());
    }

    ServeOutcome run(const Waker& stop) {
        while (!stop.take() && !isDone()) {
            receiveRequests();
            for (auto& [name, link] : m_links) {
                // Its predecessor is still removing the folder that it would use.
                if (std::ranges::any_of(m_retiring, [&](const auto& old) { return old.key() == name; }) &&
                    !link.isUp()) {
                    link.delayDialling();
                }
                link.tend(m_master);
            }
            std::erase_if(m_retiring, [](auto& link) { return link.mapped().awaitRetirement(); });
            deliver(m_master.commit());
            waitForWork(stop);
        }
        if (m_shutdownBy) {
            publish({.isShuttingDown = true});
            removeTree(socketFolder(m_workspace.root()));
        }
        return {!m_shutdownBy && m_master.hasWork()};
    }

private:
    [[nodiscard]] bool isDone() {
        const Millis now = steadyClock();
        if (m_shutdownBy) {
            return now > *m_shutdownBy || (m_retiring.empty() && !m_links.at(localAgentName).mayHaveProcesses());
        }
        if (m_master.hasWork() || !m_subscribers.empty()) {
            m_lastBusy = now;
        }
        return m_handsOver ||
               (m_options.isBackground && (now - m_lastBusy > idleLimit || !fs::exists(m_workspace.lock())));
    }

    void receiveRequests() {
        constexpr int mostAtOnce = 256;
        for (int count = 0; count < mostAtOnce; ++count) {
            const auto incoming = m_listener.receive();
            if (!incoming) {
                return;
            }
            m_lastBusy = steadyClock();
            Caller caller{.client = incoming->peer};
            api::Request request;
            try {
                request = api::decodeCall(incoming->bytes, caller.ticket);
                noteLifeCycle(caller, request);
            } catch (const std::exception& error) {
                m_surroundings.outbox.toClients.emplace_back(caller, api::errorOf(error));
                continue;
            }
            if (!m_reads.offer(caller, request)) {
                m_master.onRequest(caller, request);
            }
        }
    }

    void noteLifeCycle(const Caller& caller, const api::Request& request) {
        const auto* shutdown = std::get_if<api::Shutdown>(&request);
        if (std::holds_alternative<api::Subscribe>(request)) {
            m_subscribers.insert(caller.client);
        } else if (shutdown != nullptr && !shutdown->isHandOver) {
            m_shutdownBy = m_shutdownBy.value_or(steadyClock() + longestShutdown);
            m_master.stopPlacing();
            m_links.at(localAgentName).stopAgent();
        } else if (shutdown != nullptr && m_options.isBackground) {
            m_handsOver = true;
        } else if (shutdown != nullptr) {
            fail("workspace.has_master", {{"path", m_workspace.root().string()}});
        }
    }

    void deliver(Outbox outbox) {
        if (outbox.changes.agents) {
            followAgents(*outbox.changes.agents);
        }
        for (const auto& [agent, message] : outbox.toAgents) {
            m_links.at(agent).send(message);
        }
        for (auto& [caller, reply] : outbox.toClients) {
            if (!caller.client.empty()) {
                m_listener.send(caller.client, api::encode(api::Answer{caller.ticket, std::move(reply)}));
            }
        }
        for (const ReadService::Letter& letter : m_reads.takeAnswers()) {
            m_listener.send(letter.client, letter.bytes);
        }
        if (!outbox.changes.isEmpty() || steadyClock() - m_lastPublished > heartbeatInterval) {
            publish(std::move(outbox.changes));
        }
    }

    void publish(api::Changes changes) {
        m_lastPublished = steadyClock();
        if (!m_subscribers.empty()) {
            const std::string bytes = api::encode(api::Answer{0, std::move(changes)});
            std::erase_if(m_subscribers, [&](const std::string& client) { return !m_listener.send(client, bytes); });
        }
    }

    void followAgents(const std::vector<api::AgentView>& agents) {
        std::set<std::string> wereUp;
        for (auto entry = m_links.begin(); entry != m_links.end();) {
            const auto old = entry++;
            const auto view = std::ranges::find(agents, old->first, [](const auto& one) { return one.server.name; });
            if (view != agents.end() && old->second.follow(*view)) {
                continue;
            }
            if (old->second.isUp()) {
                wereUp.insert(old->first);
            }
            if (auto link = m_links.extract(old);
                view == agents.end() && link.mapped().isUp() && link.mapped().isOverSsh()) {
                m_retiring.emplace_back(std::move(link)).mapped().retire();
            }
        }
        for (const api::AgentView& agent : agents) {
            const std::string& name = agent.server.name;
            if (m_links.contains(name)) {
                continue;
            }
            m_master.onDisconnected(name, {});
            const wire::Hello hello{
                .workspace = m_store.workspaceId(), .epoch = m_store.epoch(), .revision = wire::protocolRevision};
            AgentLink& link = m_links.try_emplace(name, agent.server, m_workspace, m_keys, hello).first->second;
            link.follow(agent);
            if (wereUp.contains(name)) {
                link.delayDialling();
            }
        }
    }

    void waitForWork(const Waker& stop) const {
        Poller poller;
        poller.add(stop.descriptor());
        poller.add(m_reads.descriptor());
        m_listener.watchWith(poller);
        Millis until = steadyClock() + (m_shutdownBy || m_handsOver || !m_retiring.empty() ? 10 : 1000);
        for (const auto& [name, link] : m_links) {
            until = std::min(until, link.watchWith(poller));
        }
        poller.wait(std::chrono::milliseconds(std::max<Millis>(0, until - steadyClock())));
    }

    const Workspace& m_workspace;
    const ServeOptions& m_options;
    Store m_store;
    Surroundings m_surroundings{m_store, wallClock, [] { return std::random_device()(); }};
    Master m_master{m_surroundings};
    KeyPair m_keys;
    Listener m_listener;
    ReadService m_reads;
    std::map<std::string, AgentLink> m_links;
    /// Of servers that have been removed, until their agents have uninstalled themselves.
    std::list<decltype(m_links)::node_type> m_retiring;
    std::set<std::string> m_subscribers;
    Millis m_lastBusy = steadyClock();
    Millis m_lastPublished = 0;
    std::optional<Millis> m_shutdownBy;
    bool m_handsOver = false;
};

} // namespace

ServeOutcome serve(const Workspace& workspace, const ServeOptions& options, const Waker& stop) {
    MasterLoop loop(workspace, options);
    logInfo("The master of " + workspace.root().string() + " is ready");
    return loop.run(stop);
}

} // namespace thresher
