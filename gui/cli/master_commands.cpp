#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/places.h"
#include "common/serial/packing.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/client/attaching.h"
#include "gui/master/server/server.h"

#include <algorithm>
#include <thread>

namespace thresher::cli {
namespace {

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

} // namespace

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
        printTable({{forPeople}});
    }
    return 0;
}

std::vector<api::AgentView> settledAgents(Client& client, const std::function<bool(const api::AgentView&)>& matters) {
    std::vector<api::AgentView> agents;
    waitUntil(
        [&] {
            agents = client.call(api::ListAgents{}).agents;
            return std::ranges::all_of(agents, [&](const api::AgentView& agent) {
                return agent.isConnected || agent.problem || agent.question || agent.server.isProvisional ||
                       (matters && !matters(agent));
            });
        },
        7000);
    return agents;
}

int serveMaster(const Arguments& arguments) {
    const Waker& stop = stopSignal();
    const Workspace workspace(arguments.workspace);
    if (arguments.background) {
        return serveInBackground(workspace, stop);
    }
    if (!arguments.listen.empty()) {
        refuseIfAttached(workspace);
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
    serve(workspace, {.cpuSlots = arguments.cpuSlots, .listen = arguments.listen}, stop);
    return arguments.json ? report(arguments, {{"stopped", true}}, "") : 0;
}

bool stopEverything(const Workspace& workspace, bool letsRunsSave) {
    const api::Shutdown request{.letsRunsSave = letsRunsSave};
    const auto hasStopped = [&] {
        return !isLocked(workspace.lock()) && (workspace.attachment() || !hasAgentProcesses(workspace.localAgent()));
    };
    if (hasStopped()) {
        return false;
    }
    try {
        Client(workspace).call(request);
    } catch (const MasterLost&) { // NOLINT(bugprone-empty-catch): it may have acted before it went, as will show below.
    }
    for (int seconds = 0; !waitUntil(hasStopped, 1000); ++seconds) {
        if (seconds == 2 && letsRunsSave) {
            printNotice(
                "Waiting for the trials to save, for five minutes at most. `thresher shutdown --now` ends them.");
        }
        if (seconds == 40 + (letsRunsSave ? reclaimPatienceSeconds + 30 : 0)) {
            fail("master.no_answer", {{"log", workspace.log().string()}});
        }
        // A master that was just being started, as by a window that closes, may have taken the place of the first.
        errorOf([&] { Client(workspace, Client::IfAbsent::Fail).call(request); });
    }
    return true;
}

int shutDown(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    const auto attachment = workspace.attachment();
    const std::string done =
        attachment ? "Closed the connection. The master at " + attachment->address + " goes on."
                   : "Stopped the master, the local agent and its runs. Any servers carry their searches on.";
    return report(arguments, {{"stopped", true}},
                  stopEverything(workspace, !arguments.now) ? done : "Nothing was running.");
}

int printKey(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    // An attached workspace has a key of its own, by which its master knows the person.
    const std::string key = workspace.attachment() ? toHex(KeyPair::loadOrCreate(workspace.key()).publicKey)
                                                   : Client(workspace).call(api::ListAgents{}).key;
    return report(arguments, {{"key", key}}, key);
}

} // namespace thresher::cli
