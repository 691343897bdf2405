#include "common/messages/wording.h"
#include "common/os/command_input.h"
#include "common/os/crypto.h"
#include "common/os/stream.h"
#include "common/os/system.h"
#include "common/os/terminal.h"
#include "common/serial/packing.h"
#include "gui/api/ssh_tunnel.h"
#include "gui/cli/commands.h"
#include "gui/cli/master_control.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/waiting.h"
#include "gui/client/attaching.h"
#include "gui/client/tree_archive.h"
#include "gui/master/store/backup.h"
#include "gui/master/store/integrity.h"

#include <iostream>

namespace thresher::cli {
namespace {

/// Runs a step of a move on the other machine, with the input that `produce` writes. Gives what the step has said.
std::string runThere(const Attachment& there, const std::string& step,
                     const std::function<void(const ByteSink&)>& produce) {
    std::vector<std::string> ssh = sshTo(there.address, false);
    ssh.push_back(there.command("workspace " + step));
    CommandResult result;
    if (const Message error = errorOf([&] { result = runCommandWithInput(ssh, produce); })) {
        fail("move.failed", {{"address", there.address}, {"cause", error}});
    }
    const auto& [hasSucceeded, output] = result;
    if (!hasSucceeded) {
        fail(step == "reach" ? "move.failed" : "move.interrupted",
             {{"address", there.address}, {"cause", output.substr(0, output.find_last_not_of('\n') + 1)}});
    }
    return output;
}

constexpr std::string_view arrivalMark = "@thresher has it";

bool isOccupied(const Workspace& workspace) {
    const bool hasDatabase = fs::exists(workspace.database()) || fs::exists(workspace.restored());
    return workspace.attachment() ||
           (hasDatabase && !Client(workspace).call(api::ListExperiments{}).experiments.empty());
}

/// Once a master has started and its local agent has met it.
Owner presentLineage(const Workspace& workspace) {
    Client client(workspace);
    settledAgents(client, [](const api::AgentView& agent) { return agent.server.name == localAgentName; });
    return lineageOf(workspace).value_or(Owner{});
}

void addRemoteOptions(CLI::App& command, Attachment& attachment, const char* help) {
    addWord(command, "HOST", attachment.address, help);
    command.add_option("--program", attachment.program, "Where `thresher` is there, if not on the PATH")
        ->type_name("PATH");
    command.add_option("--remote-workspace", attachment.workspace, "The workspace there, if not the default")
        ->type_name("DIR");
}

struct AttachArguments : Arguments {
    Attachment attachment;

    void declare(CLI::App& command) {
        addRemoteOptions(command, attachment, "What you type after ssh, or tcp://host:port");
        command.add_option("--key", attachment.key, "For tcp: that master's, from `thresher key` there");
    }
};

int attachToMaster(const AttachArguments& arguments) {
    if (arguments.attachment.isOverTcp() == arguments.attachment.key.empty()) {
        refuse("attach.key_goes_with_tcp");
    }
    attach(Workspace(arguments.workspace), arguments.attachment);
    return report(arguments, {{"attached", arguments.attachment.address}},
                  "The window and all commands now use the master at " + arguments.attachment.address + ".");
}

int detachFromMaster(const Arguments& arguments) {
    if (!arguments.isUnused()) {
        detach(arguments.open());
    }
    return report(arguments, {{"attached", nullptr}}, "This workspace uses its own master.");
}

int bridge(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    refuseIfAttached(workspace);
    Client(workspace).call(api::ListPeople{});
    const Descriptor master = connectTo(workspace.relaySocket());
    if (!master) {
        fail("master.lost");
    }
    ignoreBrokenPipes();
    std::cout << "\n@thresher ready\n" << std::flush;
    relay({standardInput, master.get()}, {master.get(), standardOutput}, -1, 120'000);
    return 0;
}

struct MoveArguments : Arguments {
    Attachment attachment;

    void declare(CLI::App& command) { addRemoteOptions(command, attachment, "What you type after ssh"); }
};

int workspaceMove(const MoveArguments& arguments) {
    const Workspace workspace = arguments.isUnused() ? Workspace() : arguments.open();
    const Attachment& there = arguments.attachment;
    refuseIfAttached(workspace);
    if (const Message whyCopy = Client(workspace).whyCopy()) {
        throw Failure(whyCopy, true);
    }
    const Owner lineage = presentLineage(workspace);
    Itinerary itinerary{.workspace = lineage.workspace, .epoch = lineage.epoch};
    for (const api::AgentView& agent : Client(workspace).call(api::ListAgents{}).agents) {
        if (agent.server.name == localAgentName && agent.busySlots > 0) {
            refuse("move.local_runs");
        }
        if (agent.server.name != localAgentName && !agent.server.isProvisional && agent.server.cluster.empty()) {
            itinerary.servers.push_back(agent.server);
        }
    }
    const KeyPair keys = KeyPair::loadOrCreate(workspace.key());
    itinerary.publicKey = Bytes(keys.publicKey);
    itinerary.secretKey = Bytes(keys.secretKey);
    printNotice("Checking that " + there.address + " reaches the servers.");
    const std::string said = runThere(there, "reach", [&](const ByteSink& sink) { sink(pack(itinerary)); });
    const bool hasArrived = said.find(arrivalMark) != std::string::npos;

    // The servers carry on alone until the new master has connected.
    std::optional<File> lock;
    while (!(lock = tryLock(workspace.lock()))) {
        stopEverything(workspace, true);
    }
    printNotice(hasArrived ? "A later copy of this workspace is there already, and is used."
                           : "Copying the workspace.");
    if (!hasArrived) {
        const fs::path parcel = workspace.parcel(randomUuid());
        const RemovedAtEnd tidy(parcel);
        {
            Database database(workspace.database());
            writeBackup(database, workspace, parcel);
        }
        addChecksum(parcel);
        fs::create_directories(workspace.localAgent() / "checkpoints");
        // The receiver needs the parcel, which goes last so that a copy that breaks off is never accepted.
        runThere(there, "receive", [&](const ByteSink& sink) {
            packTrees(workspace.root(), {"agent/checkpoints", parcel.lexically_relative(workspace.root())}, sink);
        });
    }
    writeFileDurably(workspace.attachmentFile(), toStrictJson(there, 1));
    removeTree(workspace.origin());
    workspace.setDatabaseAside(".moved");
    fs::rename(workspace.localAgent(), workspace.localAgent().concat(".moved-" + toHex(randomBytes(2))));
    lock.reset();
    Client(workspace).call(api::ListPeople{});
    return report(arguments, {{"attached", there.address}},
                  "The workspace is now on " + there.address + ", and this one is attached to it.");
}

int workspaceReach(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    const auto itinerary = unpack<Itinerary>(std::string(std::istreambuf_iterator<char>(std::cin), {}));
    if (isOccupied(workspace)) {
        // A move may have been cut off just after its copy arrived. The agents then obey that copy.
        if (const Owner here = presentLineage(workspace);
            here.workspace != itinerary.workspace || here.epoch <= itinerary.epoch) {
            refuse("move.occupied", {{"path", workspace.root().string()}});
        }
        std::cout << arrivalMark << '\n';
        return 0;
    }
    const KeyPair keys{std::string(itinerary.publicKey.view()), std::string(itinerary.secretKey.view())};
    int status = 0;
    for (const api::ServerView& server : itinerary.servers) {
        if (const Message obstacle = whyUnreachable(server, keys)) {
            printNotice(wording({"move.unreachable", {{"agent", server.name}, {"cause", obstacle}}}));
            status = 1;
        }
    }
    return status;
}

int workspaceReceive(const Arguments& arguments) {
    const Workspace workspace(arguments.workspace);
    if (isOccupied(workspace)) {
        refuse("move.occupied", {{"path", workspace.root().string()}});
    }
    const fs::path arrival = workspace.parcel(randomUuid());
    const RemovedAtEnd tidy(arrival);
    createPrivateFolder(arrival);
    unpackTrees(standardInput, arrival);
    if (!fs::exists(arrival / "parcels")) {
        fail("transfer.ended");
    }
    const fs::path parcel = fs::directory_iterator(arrival / "parcels")->path();
    acceptParcel(parcel, "backup", "The copy");
    removeTree(workspace.restoredCheckpoints());
    fs::rename(arrival / "agent/checkpoints", workspace.restoredCheckpoints());
    syncAllDisks();
    restoreFrom(workspace, parcel, true);
    return 0;
}

} // namespace

void addAttachCommands(CommandGroup& program) {
    program.add("attach", "Use a master on another machine from now on", attachToMaster);
    program.add("detach", "Use this workspace's own master again", detachFromMaster);
    program.addHidden("bridge", bridge);
}

void addWorkspaceMove(CommandGroup& workspace) {
    workspace.add("move", "Move it to a server that reaches its agents, and attach to it there", workspaceMove);
    // The two steps of a move on the other machine. They read standard input.
    workspace.addHidden("reach", workspaceReach);
    workspace.addHidden("receive", workspaceReceive);
}

} // namespace thresher::cli
