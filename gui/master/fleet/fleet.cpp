#include "gui/master/fleet/fleet.h"

#include "common/wire/curve_keys.h"
#include "gui/master/fleet/agent_slots.h"
#include "gui/master/store/store.h"

#include <cmath>
#include <ranges>

namespace thresher {
namespace {

constexpr Millis historySpan = 3'600'000;

void checkReach(const Server& server) {
    if (server.name.empty() || server.name == localAgentName) {
        refuse("agent.bad_name", {{"agent", server.name}});
    }
    if (!server.sshHost.empty()) {
        checkSshHost(server.sshHost);
        return;
    }
    if (!server.address.starts_with("tcp://") || server.address.rfind(':') == server.address.find(':')) {
        refuse("link.bad_address", {{"address", server.address}});
    }
    parsePublicKey(server.key);
}

void checkSettings(const Server& server) {
    if (server.sshHost.empty() && server.settings.contains("data_folder")) {
        refuse("setting.only_over_ssh", {{"agent", server.name}});
    }
    if (server.sshHost.empty() && server.isCluster()) {
        refuse("setting.batch_needs_ssh");
    }
}

void extend(api::GpuTrace& trace, const GpuStatus& gpu, Millis now) {
    const auto known = [](std::optional<int> value) { return value ? static_cast<float>(*value) : NAN; };
    trace.times.push_back(now);
    trace.utilization.push_back(known(gpu.utilization));
    trace.temperature.push_back(known(gpu.temperature));
    trace.memoryPercent.push_back(
        gpu.memory > 0 ? 100 * static_cast<float>(gpu.usedMemory) / static_cast<float>(gpu.memory) : NAN);
    const auto old =
        std::ranges::find_if(trace.times, [&](Millis time) { return now - time <= historySpan; }) - trace.times.begin();
    trace.times.erase(trace.times.begin(), trace.times.begin() + old);
    for (Packed<float>* column : {&trace.utilization, &trace.temperature, &trace.memoryPercent}) {
        column->erase(column->begin(), column->begin() + old);
    }
}

} // namespace

Fleet::Fleet(Surroundings& surroundings) : m_surroundings(surroundings) {
    m_agents[localAgentName].view.server.name = localAgentName;
    for (const Server& server : surroundings.store.servers()) {
        m_agents[server.name].view.server = server;
        configure(m_agents[server.name]);
    }
    for (const Server& server : surroundings.store.servers()) {
        if (server.isCluster()) {
            matchPilots(server.name);
        }
    }
}

const Fleet::Agent& Fleet::agent(const std::string& name) const {
    const auto found = m_agents.find(name);
    if (found == m_agents.end()) {
        refuse("agent.unknown", {{"agent", name}});
    }
    return found->second;
}

bool Fleet::isConnected(const std::string& name) const {
    return m_agents.contains(name) && m_agents.at(name).view.isConnected;
}

std::string Fleet::anyServer(const std::string& except) const {
    std::string found = localAgentName;
    for (const auto& [name, agent] : std::views::reverse(m_agents)) {
        if (name != localAgentName && name != except && !agent.view.server.isProvisional &&
            !agent.view.server.isCluster() && (except.empty() || agent.view.server.cluster != except)) {
            if (agent.view.isConnected) {
                return name;
            }
            found = name;
        }
    }
    return found;
}

std::string Fleet::lapsedServer() const {
    constexpr Millis patience = 600'000;
    const auto lapsed = std::ranges::find_if(m_agents, [&](const auto& entry) {
        return entry.second.view.server.isProvisional && m_surroundings.now() - entry.second.added > patience;
    });
    return lapsed == m_agents.end() ? "" : lapsed->first;
}

void Fleet::add(Server server) {
    checkReach(server);
    server.cluster.clear();
    for (const auto& [name, other] : m_agents) {
        const bool isTaken = other.view.server.isCluster() && server.name.starts_with(name + "/");
        if (isTaken ||
            (server.isCluster() && name.starts_with(server.name + "/") && other.view.server.cluster.empty())) {
            refuse("agent.bad_name", {{"agent", server.name}});
        }
    }
    for (const auto& [name, other] : m_agents) {
        const Server& known = other.view.server;
        const bool isSame = server.sshHost.empty()
                                ? !known.key.empty() && parsePublicKey(known.key) == parsePublicKey(server.key)
                                : known.sshHost == server.sshHost &&
                                      other.settings.dataFolder == ServerSettings::from(server.settings).dataFolder;
        if (isSame && name != server.name && !known.isProvisional) {
            refuse("agent.added_already", {{"agent", name}});
        }
    }
    if (server.settings.is_null() && m_agents.contains(server.name)) {
        server.settings = agent(server.name).view.server.settings;
    }
    server.settings = changeServerSettings(server.settings, {});
    checkSettings(server);
    Agent& added = m_agents[server.name];
    const Server before = std::exchange(added.view.server, server);
    added.view.server.agentId = before.agentId;
    added.view.server.folder = before.folder;
    added.view.server.grant = before.grant;
    added.view.server.losses = before.losses;
    added.added = m_surroundings.now();
    store(added.view.server);
    configure(added);
    matchPilots(server.name);
    if (!added.view.isConnected || before.sshHost != server.sshHost) {
        change({.name = server.name, .redials = true});
    }
}

void Fleet::remove(const std::string& name) {
    const Server server = m_agents.extract(name).mapped().view.server;
    m_surroundings.store.remove(server);
    if (m_agents.contains(server.cluster)) {
        edit(server.cluster).wishes.pilots.erase(pilotKey(server.job, server.node));
    }
}

bool Fleet::wouldMove(const std::string& name, const Json& settings) const {
    return m_agents.contains(name) && !settings.is_null() &&
           (ServerSettings::from(settings).dataFolder != agent(name).settings.dataFolder ||
            textIn(settings, "batch") != textIn(agent(name).view.server.settings, "batch"));
}

void Fleet::change(const api::ChangeAgent& request) {
    Agent& changed = edit(request.name);
    Server server = changed.view.server;
    if (!server.cluster.empty() && (!request.assignments.empty() || request.redials)) {
        refuse("agent.is_pilot", {{"agent", request.name}, {"cluster", server.cluster}});
    }
    server.settings = changeServerSettings(server.settings, request.assignments);
    server.state = request.state.value_or(server.state);
    checkSettings(server);
    if (const int count = ServerSettings::from(server.settings).cpuSlots;
        count != changed.settings.cpuSlots && request.name == localAgentName) {
        changed.cpuSlots = count;
    }
    server.isProvisional = server.isProvisional && !request.state;
    const bool isNews = std::exchange(changed.view.server, server) != server;
    store(server);
    configure(changed);
    for (const std::string& pilot : request.state ? pilotsOf(request.name) : std::vector<std::string>()) {
        edit(pilot).view.server.state = server.state;
        store(agent(pilot).view.server);
    }
    if (isNews) {
        matchPilots(request.name);
    }
    if (request.state == Server::State::Enabled || request.redials) {
        changed.wishes.attempt = static_cast<int>(m_surroundings.now() % INT32_MAX);
        changed.view.batch.reset();
    }
    if (request.redials) {
        ++changed.view.redials;
        changed.view.isDismissed = false;
        changed.view.problem = {};
    }
}

void Fleet::setLocalCpuSlots(int count) {
    edit(localAgentName).cpuSlots = count;
    configure(edit(localAgentName));
}

void Fleet::onWelcome(const std::string& name, const wire::Welcome& welcome, bool isInUse) {
    Agent& arrived = edit(name);
    Server& server = arrived.view.server;
    Message objection;
    // Its runs would be taken for lost, and its checkpoints for damaged.
    if (isInUse && (!server.sshHost.empty() || !server.cluster.empty()) && !server.folder.empty() &&
        server.folder != welcome.facts.folder) {
        objection = {"agent.not_the_same", {{"agent", name}, {"before", server.folder}, {"now", welcome.facts.folder}}};
    }
    for (auto& [other, known] : m_agents) {
        // Two names for one agent would take its connection from each other, and disown each other's runs.
        if (other == name || welcome.facts.id.empty() || known.view.server.agentId != welcome.facts.id) {
            continue;
        }
        if (known.view.server.isProvisional) {
            known.view.isDismissed = true;
            known.view.problem = {"agent.added_already", {{"agent", name}}};
            onDisconnected(other, {});
        } else {
            objection = {"agent.added_already", {{"agent", other}}};
        }
    }
    if (objection) {
        arrived.view.isDismissed = true;
        arrived.view.problem = objection;
        return;
    }
    if (server.agentId != welcome.facts.id || server.folder != welcome.facts.folder || server.grant == 0) {
        server.grant = server.grant != 0 ? server.grant : 1 + m_surroundings.now() + m_surroundings.randomSeed();
        server.agentId = welcome.facts.id;
        server.folder = welcome.facts.folder;
        store(server);
    }
    arrived.view.isConnected = true;
    arrived.view.facts = welcome.facts;
    arrived.offered = welcome.slots;
    arrived.own = welcome.ownSlots;
    arrived.welcome = welcome.number;
    onReport(name, welcome.report);
    configure(arrived);
}

void Fleet::onReport(const std::string& name, const HostReport& report) {
    Agent& reporter = edit(name);
    reporter.view.report = report;
    for (const GpuStatus& gpu : report.gpus) {
        extend(reporter.history.traces[gpu.uuid], gpu, m_surroundings.now());
    }
}

void Fleet::noteLosses(const std::string& name, std::vector<Message> losses) {
    edit(name).view.server.losses = std::move(losses);
    store(agent(name).view.server);
}

void Fleet::onActivity(const std::string& name, const Message& activity) {
    edit(name).view.activity = activity;
}

void Fleet::onDisconnected(const std::string& name, const Message& reason) {
    Agent& lost = edit(name);
    lost.view.isConnected = false;
    lost.view.problem = lost.view.isDismissed ? lost.view.problem : reason;
    // Its client may have gone, and nobody wants the logins to go on.
    lost.view.isDismissed = lost.view.isDismissed || (lost.view.server.isProvisional && reason);
    lost.view.activity = {};
    lost.toldWishes.reset();
    lost.view.question.reset();
    if (lost.asker) {
        lost.examiners.push_back(*std::exchange(lost.asker, {}));
    }
    for (const Caller& caller : std::exchange(lost.examiners, {})) {
        m_surroundings.reply(caller, api::Error{{"agent.not_connected", {{"agent", name}, {"cause", reason}}}});
    }
}

void Fleet::ask(const Caller& caller, const api::AskUser& request) {
    Agent& asking = edit(request.name);
    asking.asker = caller;
    asking.view.problem = {};
    asking.view.question = {++m_lastQuestion, request.prompt, request.isSecret};
}

void Fleet::answer(const api::AnswerQuestion& request) {
    Agent& asking = edit(request.name);
    if (!asking.view.question || asking.view.question->id != request.id) {
        return; // Another client was quicker.
    }
    asking.view.question.reset();
    const Caller asker = *std::exchange(asking.asker, {});
    if (request.text) {
        m_surroundings.reply(asker, api::UsersAnswer{*request.text});
    } else {
        // ssh is ended instead of answered: it would try an empty password, which counts towards a lock-out.
        asking.view.isDismissed = true;
        asking.view.problem = {"ssh.declined"};
    }
}

void Fleet::examine(const Caller& caller, const std::string& name) {
    requireConnected(name);
    edit(name).examiners.push_back(caller);
    m_surroundings.send(name, wire::Examine{});
}

void Fleet::onFindings(const std::string& name, const wire::Findings& findings) {
    for (const Caller& caller : std::exchange(edit(name).examiners, {})) {
        m_surroundings.reply(caller, findings);
    }
}

void Fleet::requireConnected(const std::string& name) const {
    if (!agent(name).view.isConnected) {
        fail("agent.not_connected", {{"agent", name}, {"cause", agent(name).view.problem}});
    }
}

Fleet::Agent& Fleet::edit(const std::string& name) {
    return m_agents.at(agent(name).view.server.name);
}

void Fleet::store(const Server& server) {
    if (!server.isProvisional) {
        m_surroundings.store.save(server);
    }
}

void Fleet::configure(Agent& agent) {
    AgentStatus& view = agent.view;
    agent.settings = ServerSettings::from(view.server.settings, view.facts.settings);
    std::optional<int> cpuSlots = agent.cpuSlots;
    // The local agent remembers the last --cpu-slots from one master to the next.
    if (!cpuSlots && (agent.settings.cpuSlots > 0 || view.server.name != localAgentName)) {
        cpuSlots = agent.settings.cpuSlots;
    }
    if (cpuSlots) {
        agent.offered = *cpuSlots > 0 ? wire::Slots{SlotKind::Cpu, *cpuSlots} : agent.own;
        m_surroundings.send(view.server.name, wire::SetCpuSlots{*cpuSlots});
    }
    m_surroundings.send(view.server.name, wire::Configure{agent.settings});
    view.kind = agent.offered.kind;
    view.slots = view.server.isCluster() ? 0 : equipmentOf(agent).slotCount();
}

} // namespace thresher
