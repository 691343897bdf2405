#include "common/clock.h"
#include "common/places.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/views.h"
#include "gui/master/server/server.h"

#include <algorithm>
#include <iostream>
#include <thread>

namespace thresher::cli {
namespace {

/// False if it is still untrue after `patience`.
bool waitUntil(const std::function<bool()>& condition, Millis patience) {
    for (const Millis began = steadyClock(); !condition(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
        if (steadyClock() - began > patience) {
            return false;
        }
    }
    return true;
}

int report(const Arguments& arguments, const Json& forScripts, const std::string& forPeople) {
    if (arguments.json) {
        printJson(forScripts);
    } else {
        std::cout << forPeople << '\n';
    }
    return 0;
}

int serveInBackground(const Workspace& workspace, const Waker& stop) {
    const auto lock = tryLock(workspace.lock());
    try {
        if (lock) {
            serve(workspace, {.isBackground = true}, stop);
        }
    } catch (const std::exception& error) {
        // For the client that started this master, and waits for it.
        writeFileDurably(workspace.startError(), pack(messageOf(error)));
        throw;
    }
    return 0;
}

/// Once every agent has either connected or failed to, or after a few seconds.
std::vector<api::AgentView> settledAgents(Client& client) {
    std::vector<api::AgentView> agents;
    waitUntil(
        [&] {
            agents = client.call(api::ListAgents{}).agents;
            return std::ranges::all_of(agents, [](const auto& agent) { return agent.isConnected || agent.problem; });
        },
        7000);
    return agents;
}

} // namespace

int serveMaster(const Arguments& arguments) {
    const Waker& stop = stopSignal();
    const Workspace workspace(arguments.workspace);
    if (arguments.background) {
        return serveInBackground(workspace, stop);
    }
    std::optional<File> lock;
    const auto takeOver = [&] {
        lock = tryLock(workspace.lock());
        try {
            if (!lock) {
                Client(workspace, Client::IfAbsent::Fail).call(api::Shutdown{.isHandOver = true});
            }
        } catch (const MasterLost&) {
            return false; // It is leaving.
        }
        return lock.has_value();
    };
    if (!waitUntil(takeOver, 30'000)) {
        fail("workspace.has_master", {{"path", workspace.root().string()}});
    }
    serve(workspace, {.cpuSlots = arguments.cpuSlots}, stop);
    return arguments.json ? report(arguments, {{"stopped", true}}, "") : 0;
}

int shutDown(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    const auto hasStopped = [&] { return !isLocked(workspace.lock()) && !hasAgentProcesses(workspace.localAgent()); };
    if (hasStopped()) {
        return report(arguments, {{"stopped", true}}, "Nothing was running.");
    }
    Client(workspace).call(api::Shutdown{});
    if (!waitUntil(hasStopped, 40'000)) {
        fail("master.no_answer", {{"log", workspace.log().string()}});
    }
    return report(arguments, {{"stopped", true}}, "Stopped the master, the local agent and its runs.");
}

int printKey(const Arguments& arguments) {
    const std::string key = arguments.connect().call(api::ListAgents{}).key;
    return report(arguments, {{"key", key}}, key);
}

int agentList(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto agents = settledAgents(client);
    if (arguments.json) {
        printJson(toJson(agents));
        return 0;
    }
    std::vector<Row> rows{{"NAME", "ADDRESS", "SLOTS", "BUSY", "STATE"}};
    for (const api::AgentView& agent : agents) {
        rows.push_back({agent.server.name, agent.server.address,
                        agent.isConnected ? std::to_string(agent.slots) + " " + nameOf(agent.kind) : "",
                        std::to_string(agent.busySlots),
                        agent.isConnected ? "connected" : "offline. " + wording(agent.problem)});
    }
    printTable(rows);
    return 0;
}

int agentAdd(const Arguments& arguments) {
    Client client = arguments.connect();
    const std::string& name = arguments.server.name;
    const auto named = [&](const std::vector<api::AgentView>& agents) {
        const auto found = std::ranges::find(agents, name, [](const auto& agent) { return agent.server.name; });
        return found == agents.end() ? std::nullopt : std::optional(*found);
    };
    const auto before = named(client.call(api::ListAgents{}).agents);
    client.call(api::AddAgent{arguments.server});
    const api::AgentView agent = named(settledAgents(client)).value_or(api::AgentView{});
    if (!agent.isConnected) {
        // Left in place, a mistyped server would draw all work away from this machine.
        before ? client.call(api::AddAgent{before->server}) : client.call(api::RemoveAgent{name});
        fail("agent.not_added", {{"agent", name}, {"cause", agent.problem}});
    }
    return report(arguments, toJson(agent),
                  "Added " + name + ", with " + std::to_string(agent.slots) + " " + nameOf(agent.kind) + " slots.");
}

int agentRemove(const Arguments& arguments) {
    const std::string& name = arguments.server.name;
    arguments.connect().call(api::RemoveAgent{name, arguments.force});
    return report(arguments, {{"name", name}, {"removed", true}}, "Removed " + name + ".");
}

} // namespace thresher::cli
