#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/options.h"
#include "gui/cli/output.h"
#include "gui/cli/prompts.h"
#include "gui/cli/views.h"
#include "gui/cli/waiting.h"

namespace thresher::cli {
namespace {

std::string slotsText(const api::AgentView& agent) {
    return agent.server.isCluster() ? "" : std::to_string(agent.slots) + " " + nameOf(agent.kind);
}

std::string offerText(const api::AgentView& agent) {
    const auto batch = BatchSettings::from(agent.server.settings);
    return batch ? "up to " + std::to_string(batch->mostJobs) + " jobs at a time" : slotsText(agent) + " slots";
}

std::string stateText(const api::AgentView& agent) {
    if (!agent.isConnected) {
        return "offline. " + wording(agent.trouble());
    }
    const bool isEnabled = agent.server.state == ServerState::Enabled;
    const Message ofJob = agent.job ? agent.job->text() : agent.report.closure;
    const Message detail = agent.trouble() ? agent.trouble() : ofJob;
    return (isEnabled ? "connected" : nameOf(agent.server.state)) + (detail ? ". " + wording(detail) : "");
}

struct AgentListArguments : Arguments {
    bool csv = false;

    void declare(CLI::App& command) { addCsv(command, csv); }
};

/// As JSON, or as CSV with the given fields of that; false if the user wants a table.
bool printForScripts(const AgentListArguments& arguments, const Json& items, const Row& fields) {
    if (arguments.csv && arguments.json) {
        refuse("cli.csv_or_json");
    }
    if (arguments.json) {
        printJson(items);
    } else if (arguments.csv) {
        std::vector<Row> rows{fields};
        for (const Json& item : items) {
            Row& row = rows.emplace_back();
            for (const std::string& field : fields) {
                row.push_back(item.at(field).is_null() ? "" : displayText(item[field]));
            }
        }
        printCsv(rows);
    }
    return arguments.json || arguments.csv;
}

std::string gpuText(const GpuStatus& gpu) {
    return gpu.name + ", " + sizeText(gpu.usedMemory) + " of " + sizeText(gpu.memory) +
           (gpu.utilization ? ", " + std::to_string(*gpu.utilization) + "% busy" : "") +
           (gpu.temperature ? ", " + std::to_string(*gpu.temperature) + " °C" : "");
}

int showAgent(const Arguments& arguments, const api::AgentView& agent) {
    const Json shown = toJson(agent);
    if (arguments.json) {
        printJson(shown);
        return 0;
    }
    std::vector<Row> rows{{"Agent", agent.server.name},
                          {"Address", shown["address"]},
                          {"State", stateText(agent)},
                          {"Slots", agent.isConnected && !agent.server.isCluster()
                                        ? slotsText(agent) + ", " + std::to_string(agent.busySlots) + " busy"
                                        : ""},
                          {"Build", agent.facts.build},
                          {"Folder", agent.facts.folder},
                          {"Free disk", agent.report.freeBytes ? sizeText(*agent.report.freeBytes) : ""}};
    for (const GpuStatus& gpu : agent.report.gpus) {
        rows.push_back({"GPU " + gpu.label(), gpuText(gpu) + ". " + wording(gpu.holder)});
    }
    const Json settings = flattenMaps(shown["settings"]);
    for (const auto& [name, value] : settings.items()) {
        rows.push_back({name, value.empty() ? "" : displayText(value)});
    }
    std::erase_if(rows, [](const Row& row) { return row.back().empty(); });
    printTable(rows);
    return 0;
}

void awaitAgent(Client& client, const std::string& name) {
    settledAgents(client, [&](const api::AgentView& agent) { return agent.server.name == name; });
}

int agentList(const AgentListArguments& arguments) {
    Client client = arguments.connectToAgents();
    auto agents = settledAgents(client);
    std::erase_if(agents, [](const api::AgentView& agent) { return agent.server.isProvisional; });
    const Json items = toJson(agents);
    if (printForScripts(arguments, items,
                        {"name", "address", "connected", "state", "label", "kind", "slots", "busy_slots", "reason"})) {
        return 0;
    }
    std::vector<Row> rows{{"NAME", "ADDRESS", "LABEL", "SLOTS", "BUSY", "STATE"}};
    for (const api::AgentView& agent : agents) {
        rows.push_back({agent.server.name, items[rows.size() - 1]["address"], agent.settings().label,
                        agent.isConnected ? slotsText(agent) : "", std::to_string(agent.busySlots), stateText(agent)});
    }
    printTable(rows);
    return 0;
}

int slotList(const AgentListArguments& arguments) {
    Client client = arguments.connectToAgents();
    settledAgents(client);
    const auto slots = client.call(api::ListSlots{}).slots;
    const Json items = toJson(slots);
    if (printForScripts(arguments, items,
                        {"agent", "slot", "kind", "state", "trial", "gpu", "uuid", "name", "memory", "used_memory",
                         "utilization", "temperature", "reason"})) {
        return 0;
    }
    std::vector<Row> rows{{"AGENT", "SLOT", "DEVICE", "STATE", "TRIAL", "REASON"}};
    for (const api::SlotView& slot : slots) {
        rows.push_back({slot.agent, std::to_string(slot.slot),
                        slot.gpu ? "GPU " + slot.gpu->label() + ": " + gpuText(*slot.gpu) : "CPU",
                        items[rows.size() - 1]["state"], slot.trial ? std::to_string(numberOf(*slot.trial)) : "",
                        wording(slot.reason)});
    }
    printTable(rows);
    return 0;
}

struct AgentAddArguments : Arguments {
    std::string host;
    api::ServerView server;
    std::vector<std::string> assignments;
    bool isSlurm = false;

    void declare(CLI::App& command) {
        addWord(command, "HOST", host, "What you type after ssh; with --address, just a name");
        command.add_option("--name", server.name, "What to call it; by default HOST");
        command.add_option("--set", assignments, "A setting, as for `agent set`; may be repeated")
            ->type_name("KEY=VALUE")
            ->allow_extra_args(false);
        command.add_flag("--slurm", isSlurm, "HOST is a Slurm cluster's login node, and trials run in jobs");
        auto* address = command.add_option("--address", server.address,
                                           "Not through ssh: an agent that listens, as at tcp://gpu-a:7070");
        auto* key = command.add_option("--key", server.key, "With --address: from `thresher-agentd --print-key`");
        address->needs(key);
        key->needs(address);
    }
};

int agentAdd(const AgentAddArguments& arguments) {
    api::ServerView server = arguments.server;
    server.sshHost = server.address.empty() ? arguments.host : "";
    if (server.name.empty()) {
        server.name = server.address.empty() ? serverNameFor(arguments.host) : arguments.host;
    }
    Client client = arguments.makeAndConnect();
    std::vector<std::string> assignments = arguments.assignments;
    if (arguments.isSlurm) {
        assignments.emplace_back("batch=slurm");
    }
    const auto [agent, warning] = ServerCare(client, terminalAttendant()).add(server, assignments);
    Json shown = toJson(agent);
    shown["warning"] = warning ? Json(wording(warning)) : Json();
    if (warning) {
        printNotice("Warning: " + wording(warning));
    }
    return report(arguments, shown, "Added " + server.name + ", with " + offerText(agent) + ".");
}

void addAgentName(CLI::App& command, std::string& name) {
    addWord(command, "NAME", name, "As in `thresher agent list`");
}

struct AgentRemoveArguments : Arguments {
    std::string name;
    bool force = false;

    void declare(CLI::App& command) {
        addAgentName(command, name);
        command.add_flag("--force", force, "Give up its runs and checkpoints");
    }
};

int agentRemove(const AgentRemoveArguments& arguments) {
    const std::string& name = arguments.name;
    Client client = arguments.connect();
    awaitAgent(client, name);
    const api::AgentView agent = ServerCare(client, {}).find(name).value_or(api::AgentView{});
    client.call(api::RemoveAgent{name, arguments.force});
    const bool isLeftThere = !agent.server.sshHost.empty() && !agent.isConnected;
    return report(arguments, {{"name", name}, {"removed", true}},
                  "Removed " + name + "." +
                      (isLeftThere ? " It is offline, so its agent's files and any runs stay there." : ""));
}

struct AgentArguments : Arguments {
    std::string name;

    void declare(CLI::App& command) { addAgentName(command, name); }
};

int agentShow(const AgentArguments& arguments) {
    Client client = arguments.connectToAgents();
    awaitAgent(client, arguments.name);
    const auto agent = client.call(api::ChangeAgent{arguments.name});
    if (agent.isConnected && agent.slots == 0 && !agent.server.isCluster() && !agent.report.gpus.empty()) {
        printNotice("Warning: " + wording({"agent.no_slots", {{"count", agent.report.gpus.size()}}}));
    }
    return showAgent(arguments, agent);
}

struct AgentSetArguments : Arguments {
    std::string name;
    std::vector<std::string> assignments;

    void declare(CLI::App& command) {
        addAgentName(command, name);
        addAssignments(
            command, assignments,
            "data_folder, storage_budget_gb, python, setup, env.NAME, proxy, label, gpus, leave_free, slots_per_gpu, "
            "gpu_cooldown, cpu_slots, interface or containers. For a cluster also partition, account, time_limit, "
            "max_jobs, job_nodes, job_gpus, gpu_type, job_cpus, job_memory, batch_args, save_seconds and idle_seconds. "
            "No value removes it");
    }
};

int agentSet(const AgentSetArguments& arguments) {
    arguments.makeAndConnect().call(api::ChangeAgent{arguments.name, arguments.assignments});
    return agentShow({arguments.common(), arguments.name});
}

struct AgentStateArguments : Arguments {
    ServerState state = ServerState::Enabled;
    std::string name;
    bool drain = false;

    void declare(CLI::App& command) {
        addAgentName(command, name);
        if (state == ServerState::Disabled) {
            command.add_flag("--drain", drain, "The same as `agent drain`");
        }
    }
};

int agentChangeState(const AgentStateArguments& arguments) {
    const ServerState state = arguments.drain ? ServerState::Draining : arguments.state;
    const auto agent = arguments.makeAndConnect().call(api::ChangeAgent{.name = arguments.name, .state = state});
    return report(arguments, toJson(agent), agent.server.name + " is " + nameOf(state) + ".");
}

int agentConnect(const AgentArguments& arguments) {
    Client client = arguments.connect();
    const auto agent = ServerCare(client, terminalAttendant()).connect(arguments.name);
    return report(arguments, toJson(agent), "Connected to " + agent.server.name + ", with " + offerText(agent) + ".");
}

int agentUpgrade(const AgentArguments& arguments) {
    const std::string& name = arguments.name;
    Client client = arguments.connect();
    if (client.call(api::ChangeAgent{name}).server.sshHost.empty()) {
        refuse("agent.not_over_ssh", {{"agent", name}});
    }
    const auto agent = ServerCare(client, terminalAttendant()).reconnect(name);
    return report(arguments, toJson(agent), name + " runs " + agent.facts.build + ".");
}

struct AgentInstallArguments : Arguments {
    std::string name;
    bool installsRclone = false;
    bool installsUv = false;

    void declare(CLI::App& command) {
        addAgentName(command, name);
        command.add_flag("--rclone", installsRclone, "Copy rclone instead, for checkpoints in a bucket");
        command.add_flag("--uv", installsUv, "Copy uv instead, for Python environments")->excludes("--rclone");
    }
};

int agentInstall(const AgentInstallArguments& arguments) {
    const std::string& name = arguments.name;
    Client client = arguments.connect();
    ServerCare care(client, terminalAttendant());
    std::string program = "thresher-train";
    std::int64_t size = 0;
    if (arguments.installsUv || arguments.installsRclone) {
        program = arguments.installsUv ? "uv" : "rclone";
        size = arguments.installsUv ? care.installUv(name) : care.installRclone(name);
    } else {
        size = care.installTrainer(name);
    }
    return report(arguments, {{"name", name}, {"installed", program}, {"size", size}},
                  program + " is installed on " + name + ".");
}

struct DoctorArguments : Arguments {
    std::string host;

    void declare(CLI::App& command) { addWord(command, "HOST", host, "An agent's name, or what you type after ssh"); }
};

int doctor(const DoctorArguments& arguments) {
    Client client = arguments.connectToAgents();
    const auto findings = ServerCare(client, terminalAttendant()).examine(arguments.host);
    return reportFindings(findings, arguments.json);
}

} // namespace

void addAgentCommands(CommandGroup& program) {
    CommandGroup agent = program.addGroup("agent", "The machines that run trials");
    agent.add("list", "List agents and their slots", agentList);
    agent.add("add", "Put an agent on a server, through ssh, and use it", agentAdd);
    agent.add("show", "Show its GPUs, folder and settings", agentShow);
    agent.add("set", "Change its settings", agentSet);
    agent.add("drain", "Start nothing new there, and let its trials finish", agentChangeState,
              {.state = ServerState::Draining});
    agent.add("disable", "Start nothing new there, and have its trials save and move", agentChangeState,
              {.state = ServerState::Disabled});
    agent.add("enable", "Use it again, also after a cluster has refused a job", agentChangeState,
              {.state = ServerState::Enabled});
    agent.add("connect", "Connect now, and answer ssh's questions here", agentConnect);
    agent.add("upgrade", "Replace its agent with this build's; its trials go on", agentUpgrade);
    agent.add("install", "Copy thresher-train and libtorch to it", agentInstall);
    agent.add("remove", "Stop using it, and uninstall an agent that came through ssh", agentRemove);

    CommandGroup slot = program.addGroup("slot", "The GPUs and CPU shares of the agents");
    slot.add("list", "List slots, and whose they are", slotList);

    program.add("doctor", "Check a server's link, logout, disk, driver, Python and torch", doctor);
}

} // namespace thresher::cli
