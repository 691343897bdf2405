#pragma once

#include "gui/api/servers.h"
#include "gui/master/store/records/server.h"

#include <memory>

namespace thresher {

/// What a Provisioner knows of the machine of one of its agents.
struct Provision {
    /// The last order has asked for it.
    bool isWanted = false;
    /// It runs, or its turn will come without the master's help.
    bool isGranted = false;
    /// The provisioner is sure that there is none, so the agent may be forgotten.
    bool isAbsent = true;
    /// Why it does not run yet; empty to let the agent's own report speak.
    Message delay;
    /// For clients, if the machine is a node of a batch job.
    std::optional<BatchJob> job;
};

/// How agents come to exist. A provider is a server that runs no trial itself, but gets machines for agents of its own
/// when they are of use. Each provider has a Provisioner, which only decides: the Fleet keeps the agents, and sends.
class Provisioner {
public:
    /// What a provider's settings call for.
    struct Plan {
        std::map<std::string, RelayedRoute> agents;
        /// For each of them: its settings, and the slots to count on until it has answered.
        Json settings;
        wire::Slots slots;
    };

    /// Null if a server with these settings runs trials itself.
    static std::unique_ptr<Provisioner> forSettings(const Json& settings);

    Provisioner() = default;
    Provisioner(const Provisioner&) = delete;
    Provisioner& operator=(const Provisioner&) = delete;
    virtual ~Provisioner() = default;

    /// Takes the provider's present settings.
    virtual Plan configure(const Server& provider) = 0;
    /// The Fleet has that agent, or has it no longer. It keeps one that is not planned for as long as that holds data.
    virtual void onAgentKept(const RelayedRoute& agent) = 0;
    virtual void onAgentRemoved(const RelayedRoute& agent) = 0;

    /// These groups have something to run, or would get something. Gives what to tell the provider, if that is news.
    virtual std::optional<wire::ToAgent> order(std::set<int> groups) = 0;
    /// The user has asked to try again what was refused.
    virtual void retry(Millis now) = 0;
    virtual void onReport(const wire::ToMaster& report) = 0;
    virtual void onDisconnected() = 0;

    [[nodiscard]] virtual Provision provisionOf(const RelayedRoute& agent) const = 0;
    /// Fills in what clients are shown of the provider.
    virtual void describe(api::AgentView& view) const = 0;
};

} // namespace thresher
