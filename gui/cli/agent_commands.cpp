#include "common/messages/wording.h"
#include "gui/cli/commands.h"
#include "gui/cli/output.h"
#include "gui/cli/prompts.h"
#include "gui/cli/views.h"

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

/// As JSON, or as CSV with the given fields of that; false if the user wants a table.
bool printForScripts(const Arguments& arguments, const Json& items, const Row& fields) {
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
        rows.push_back({"GPU " + std::to_string(gpu.index), gpuText(gpu) + ". " + wording(gpu.holder)});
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

} // namespace

int agentList(const Arguments& arguments) {
    Client client = arguments.connect();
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

int slotList(const Arguments& arguments) {
    Client client = arguments.connect();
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
                        slot.gpu ? "GPU " + std::to_string(slot.gpu->index) + ": " + gpuText(*slot.gpu) : "CPU",
                        items[rows.size() - 1]["state"], slot.trial ? std::to_string(numberOf(*slot.trial)) : "",
                        wording(slot.reason)});
    }
    printTable(rows);
    return 0;
}

int agentAdd(const Arguments& arguments) {
    api::ServerView server = arguments.server;
    server.sshHost = server.address.empty() ? arguments.host : "";
    if (server.name.empty()) {
        server.name = server.address.empty() ? serverNameFor(arguments.host) : arguments.host;
    }
    Client client = arguments.connect();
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

int agentRemove(const Arguments& arguments) {
    const std::string& name = arguments.server.name;
    Client client = arguments.connect();
    awaitAgent(client, name);
    const api::AgentView agent = ServerCare(client, {}).find(name).value_or(api::AgentView{});
    client.call(api::RemoveAgent{name, arguments.force});
    const bool isLeftThere = !agent.server.sshHost.empty() && !agent.isConnected;
    return report(arguments, {{"name", name}, {"removed", true}},
                  "Removed " + name + "." +
                      (isLeftThere ? " It is offline, so its agent's files and any runs stay there." : ""));
}

int agentShow(const Arguments& arguments) {
    Client client = arguments.connect();
    awaitAgent(client, arguments.server.name);
    const auto agent = client.call(api::ChangeAgent{arguments.server.name});
    if (agent.isConnected && agent.slots == 0 && !agent.server.isCluster()) {
        printNotice("Warning: " + wording({"agent.no_slots", {{"count", agent.report.gpus.size()}}}));
    }
    return showAgent(arguments, agent);
}

int agentSet(const Arguments& arguments) {
    arguments.connect().call(api::ChangeAgent{arguments.server.name, arguments.assignments});
    return agentShow(arguments);
}

int agentChangeState(ServerState state, const Arguments& arguments) {
    state = arguments.drain ? ServerState::Draining : state;
    const auto agent = arguments.connect().call(api::ChangeAgent{.name = arguments.server.name, .state = state});
    return report(arguments, toJson(agent), agent.server.name + " is " + nameOf(state) + ".");
}

int agentConnect(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto agent = ServerCare(client, terminalAttendant()).connect(arguments.server.name);
    return report(arguments, toJson(agent), "Connected to " + agent.server.name + ", with " + offerText(agent) + ".");
}

int agentUpgrade(const Arguments& arguments) {
    const std::string& name = arguments.server.name;
    Client client = arguments.connect();
    if (client.call(api::ChangeAgent{name}).server.sshHost.empty()) {
        refuse("agent.not_over_ssh", {{"agent", name}});
    }
    const auto agent = ServerCare(client, terminalAttendant()).reconnect(name);
    return report(arguments, toJson(agent), name + " runs " + agent.facts.build + ".");
}

int agentInstall(const Arguments& arguments) {
    const std::string& name = arguments.server.name;
    Client client = arguments.connect();
    ServerCare care(client, terminalAttendant());
    const std::int64_t size = arguments.installsRclone ? care.installRclone(name) : care.installTrainer(name);
    const std::string program = arguments.installsRclone ? "rclone" : "thresher-train";
    return report(arguments, {{"name", name}, {"installed", program}, {"size", size}},
                  program + " is installed on " + name + ".");
}

int doctor(const Arguments& arguments) {
    Client client = arguments.connect();
    const auto findings = ServerCare(client, terminalAttendant()).examine(arguments.host);
    return reportFindings(findings, arguments.json);
}

} // namespace thresher::cli
