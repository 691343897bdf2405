#include "gui/master/fleet/fleet.h"

#include "gui/master/fleet/agent_slots.h"
#include "gui/master/fleet/gpu_history.h"
#include "gui/master/fleet/server_checks.h"
#include "gui/master/store/store.h"

#include <ranges>
#include <typeinfo>

namespace thresher {
namespace {

const RelayedRoute& routeOfProvided(const FleetAgent& agent) {
    return std::get<RelayedRoute>(agent.server.route);
}

bool areOfOneKind(const Provisioner* one, const Provisioner* other) {
    if (one == nullptr || other == nullptr) {
        return one == other;
    }
    return typeid(*one) == typeid(*other);
}

void countSlots(FleetAgent& agent) {
    agent.slots = agent.isProvider() ? 0 : equipmentOf(agent).slotCount();
}

} // namespace

Fleet::Fleet(Surroundings& surroundings) : m_surroundings(surroundings) {
    m_agents[localAgentName].server.name = localAgentName;
    std::vector<Server> servers = surroundings.store.servers();
    // What the master itself knows of this machine, or a provider of its agents, needs no stand-in.
    std::erase_if(servers, [](const Server& server) {
        return server.isStandIn && (server.name == localAgentName || server.name.find('/') != std::string::npos);
    });
    for (const Server& server : servers) {
        FleetAgent& agent = m_agents[server.name];
        agent.server = server;
        configure(agent);
        if (server.isStandIn) {
            agent.isDismissed = true;
            agent.problem = {"agent.damaged", {{"agent", server.name}}};
        }
    }
    for (const Server& server : servers) {
        matchProvided(server.name);
    }
}

const FleetAgent& Fleet::agent(const std::string& name) const {
    const auto found = m_agents.find(name);
    if (found == m_agents.end()) {
        refuse("agent.unknown", {{"agent", name}});
    }
    return found->second;
}

bool Fleet::isConnected(const std::string& name) const {
    const auto found = m_agents.find(name);
    return found != m_agents.end() && found->second.isConnected;
}

void Fleet::requireConnected(const std::string& name) const {
    if (!agent(name).isConnected) {
        fail("agent.not_connected", {{"agent", name}, {"cause", agent(name).problem}});
    }
}

std::string Fleet::anyServer(const std::string& except) const {
    std::string found = localAgentName;
    for (const auto& [name, agent] : std::views::reverse(m_agents)) {
        const bool isRuledOut = !except.empty() && (name == except || agent.provider() == except);
        if (name == localAgentName || isRuledOut || !agent.runsTrials()) {
            continue;
        }
        if (agent.isConnected) {
            return name;
        }
        found = name;
    }
    return found;
}

std::string Fleet::lapsedServer() const {
    constexpr Millis patience = 600'000;
    for (const auto& [name, agent] : m_agents) {
        if (agent.server.isProvisional && m_surroundings.now() - agent.addedAt > patience) {
            return name;
        }
    }
    return {};
}

void Fleet::add(Server server) {
    checkNewServer(server, m_agents);
    if (server.settings.is_null() && m_agents.contains(server.name)) {
        server.settings = agent(server.name).server.settings;
    }
    server.settings = changeServerSettings(server.settings, {});
    checkSettingsFitRoute(server);
    FleetAgent& added = m_agents[server.name];
    const Server before = std::exchange(added.server, server);
    added.server.agentId = before.agentId;
    added.server.folder = before.folder;
    added.server.grant = before.grant;
    added.server.losses = before.losses;
    added.addedAt = m_surroundings.now();
    store(added.server);
    configure(added);
    matchProvided(server.name);
    if (!added.isConnected || before.route != server.route) {
        change({.name = server.name, .redials = true});
    }
}

void Fleet::remove(const std::string& name) {
    const Server server = m_agents.extract(name).mapped().server;
    m_surroundings.store.remove(server);
    const auto* route = server.reachedBy<RelayedRoute>();
    if (route != nullptr && m_agents.contains(route->provider) && agent(route->provider).isProvider()) {
        edit(route->provider).provisioner->onAgentRemoved(*route);
    }
}

bool Fleet::wouldMove(const std::string& name, const Json& settings) const {
    if (!m_agents.contains(name) || settings.is_null() || agent(name).server.isStandIn) {
        return false;
    }
    return ServerSettings::from(settings).dataFolder != agent(name).settings.dataFolder ||
           !areOfOneKind(Provisioner::forSettings(settings).get(), agent(name).provisioner.get());
}

void Fleet::change(const api::ChangeAgent& request) {
    FleetAgent& changed = edit(request.name);
    if (!changed.provider().empty() && (!request.assignments.empty() || request.redials)) {
        refuse("agent.is_pilot", {{"agent", request.name}, {"cluster", changed.provider()}});
    }
    Server server = changed.server;
    server.settings = changeServerSettings(server.settings, request.assignments);
    server.state = request.state.value_or(server.state);
    server.isProvisional = server.isProvisional && !request.state;
    checkSettingsFitRoute(server);
    const int cpuSlots = ServerSettings::from(server.settings).cpuSlots;
    if (request.name == localAgentName && cpuSlots != changed.settings.cpuSlots) {
        changed.cpuSlots = cpuSlots;
    }
    const bool isNews = changed.server != server;
    changed.server = server;
    store(server);
    configure(changed);
    if (request.state) {
        for (const std::string& name : providedBy(request.name)) {
            edit(name).server.state = server.state;
            store(agent(name).server);
        }
    }
    if (isNews) {
        matchProvided(request.name);
    }
    if (changed.isProvider() && (request.state == Server::State::Enabled || request.redials)) {
        changed.provisioner->retry(m_surroundings.now());
        updateProvisions(request.name);
    }
    if (request.redials) {
        ++changed.redials;
        changed.isDismissed = false;
        changed.problem = {};
    }
}

void Fleet::setLocalCpuSlots(int count, bool isForAll) {
    FleetAgent& local = edit(localAgentName);
    local.cpuSlots = count;
    local.hasCpuSlotsForAll = local.hasCpuSlotsForAll || isForAll;
    configure(local);
}

std::vector<std::string> Fleet::providedBy(const std::string& provider) const {
    std::vector<std::string> names;
    const std::string prefix = provider + "/";
    for (auto next = m_agents.lower_bound(prefix); next != m_agents.end() && next->first.starts_with(prefix); ++next) {
        if (next->second.provider() == provider) {
            names.push_back(next->first);
        }
    }
    return names;
}

void Fleet::matchProvided(const std::string& provider) {
    const FleetAgent& source = agent(provider);
    const Provisioner::Plan plan =
        source.isProvider() ? source.provisioner->configure(source.server) : Provisioner::Plan{};
    for (const auto& [name, route] : plan.agents) {
        if (!source.server.isProvisional && !m_agents.contains(name)) {
            m_agents[name].server = {.name = name, .route = route, .state = source.server.state};
        }
    }
    for (const std::string& name : providedBy(provider)) {
        FleetAgent& provided = edit(name);
        provided.isSurplus = !plan.agents.contains(name);
        if (!source.isProvider()) {
            continue;
        }
        provided.server.settings = plan.settings;
        if (provided.welcome == 0) {
            // So that a trial which no machine can hold is refused at once, and not only after this agent has answered.
            provided.own = plan.slots;
        }
        store(provided.server);
        configure(provided);
        source.provisioner->onAgentKept(routeOfProvided(provided));
    }
    updateProvisions(provider);
}

void Fleet::orderMachines(const std::string& provider, const std::set<std::string>& useful) {
    std::set<int> groups;
    for (const std::string& name : providedBy(provider)) {
        if (useful.contains(name)) {
            groups.insert(routeOfProvided(agent(name)).group);
        }
    }
    if (auto order = edit(provider).provisioner->order(std::move(groups))) {
        m_surroundings.send(provider, std::move(*order));
        updateProvisions(provider);
    }
}

void Fleet::onProviderReport(const std::string& provider, const wire::ToMaster& report) {
    if (agent(provider).isProvider()) {
        edit(provider).provisioner->onReport(report);
        updateProvisions(provider);
    }
}

void Fleet::onWelcome(const std::string& name, const wire::Welcome& welcome, bool holdsData) {
    FleetAgent& arrived = edit(name);
    if (const Message objection = objectionTo(name, welcome, holdsData)) {
        arrived.isDismissed = true;
        arrived.problem = objection;
        return;
    }
    Server& server = arrived.server;
    if (server.agentId != welcome.facts.id || server.folder != welcome.facts.folder || server.grant == 0) {
        if (server.grant == 0) {
            server.grant = 1 + m_surroundings.now() + m_surroundings.randomSeed();
        }
        server.agentId = welcome.facts.id;
        server.folder = welcome.facts.folder;
        store(server);
    }
    arrived.isConnected = true;
    arrived.facts = welcome.facts;
    arrived.offered = welcome.slots;
    arrived.own = welcome.ownSlots;
    arrived.welcome = welcome.number;
    onReport(name, welcome.report);
    configure(arrived);
}

void Fleet::onReport(const std::string& name, const HostReport& report) {
    FleetAgent& reporter = edit(name);
    reporter.report = report;
    countSlots(reporter);
    extendGpuHistory(reporter.history, report.gpus, m_surroundings.now());
}

void Fleet::noteLosses(const std::string& name, std::vector<Message> losses) {
    edit(name).server.losses = std::move(losses);
    store(agent(name).server);
}

void Fleet::onActivity(const std::string& name, const Message& activity) {
    edit(name).activity = activity;
}

void Fleet::onDisconnected(const std::string& name, const Message& reason) {
    FleetAgent& lost = edit(name);
    lost.isConnected = false;
    if (!lost.isDismissed) {
        lost.problem = reason;
    }
    // The client that added a provisional server may have gone, and nobody wants the logins to go on.
    if (lost.server.isProvisional && reason) {
        lost.isDismissed = true;
    }
    lost.activity = {};
    lost.question.reset();
    if (lost.isProvider()) {
        lost.provisioner->onDisconnected();
    }
    if (lost.asker) {
        lost.examiners.push_back(*std::exchange(lost.asker, {}));
    }
    for (const Caller& caller : std::exchange(lost.examiners, {})) {
        m_surroundings.reply(caller, api::Error{{"agent.not_connected", {{"agent", name}, {"cause", reason}}}});
    }
}

void Fleet::ask(const Caller& caller, const api::AskUser& request) {
    FleetAgent& asking = edit(request.name);
    asking.asker = caller;
    asking.problem = {};
    asking.question = {++m_lastQuestion, request.prompt, request.isSecret};
}

void Fleet::answer(const api::AnswerQuestion& request) {
    FleetAgent& asking = edit(request.name);
    if (!asking.question || asking.question->id != request.id) {
        return; // Another client was quicker.
    }
    asking.question.reset();
    const Caller asker = *std::exchange(asking.asker, {});
    if (request.text) {
        m_surroundings.reply(asker, api::UsersAnswer{*request.text});
    } else {
        // ssh is ended instead of answered: it would try an empty password, which counts towards a lock-out.
        asking.isDismissed = true;
        asking.problem = {"ssh.declined"};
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

FleetAgent& Fleet::edit(const std::string& name) {
    return m_agents.at(agent(name).server.name);
}

void Fleet::store(const Server& server) {
    if (!server.isProvisional) {
        m_surroundings.store.save(server);
    }
}

void Fleet::configure(FleetAgent& agent) {
    const Server& server = agent.server;
    agent.settings = ServerSettings::from(server.settings, agent.facts.settings);
    if (auto fresh = Provisioner::forSettings(server.settings); !areOfOneKind(fresh.get(), agent.provisioner.get())) {
        agent.provisioner = std::move(fresh);
    }
    std::optional<int> cpuSlots = agent.cpuSlots;
    // The local agent remembers the last --cpu-slots from one master to the next.
    if (!cpuSlots && (agent.settings.cpuSlots > 0 || server.name != localAgentName)) {
        cpuSlots = agent.settings.cpuSlots;
    }
    if (cpuSlots) {
        agent.offered = *cpuSlots > 0 ? wire::Slots{SlotKind::Cpu, *cpuSlots} : agent.own;
        m_surroundings.send(server.name, wire::SetCpuSlots{*cpuSlots});
    }
    m_surroundings.send(server.name, wire::Configure{agent.settings});
    countSlots(agent);
}

void Fleet::updateProvisions(const std::string& provider) {
    const FleetAgent& source = agent(provider);
    for (const std::string& name : providedBy(provider)) {
        FleetAgent& provided = edit(name);
        provided.provision =
            source.isProvider() ? source.provisioner->provisionOf(routeOfProvided(provided)) : Provision{};
    }
}

Message Fleet::objectionTo(const std::string& name, const wire::Welcome& welcome, bool holdsData) {
    const FleetAgent& arrived = agent(name);
    const Server& server = arrived.server;
    Message objection;
    // Over TCP the key proves who answers. A cluster's name may lead to another login node each time.
    const bool mustKeepFolder = (server.reachedBy<SshRoute>() != nullptr && !arrived.isProvider()) ||
                                server.reachedBy<RelayedRoute>() != nullptr;
    // Its runs would be taken for lost, and its checkpoints for damaged.
    if (holdsData && mustKeepFolder && !server.folder.empty() && server.folder != welcome.facts.folder) {
        objection = {"agent.not_the_same", {{"agent", name}, {"before", server.folder}, {"now", welcome.facts.folder}}};
    }
    // Two names for one agent would take its connection from each other, and disown each other's runs.
    for (auto& [otherName, other] : m_agents) {
        if (otherName == name || welcome.facts.id.empty() || other.server.agentId != welcome.facts.id) {
            continue;
        }
        if (other.server.isProvisional) {
            other.isDismissed = true;
            other.problem = {"agent.added_already", {{"agent", name}}};
            onDisconnected(otherName, {});
        } else {
            objection = {"agent.added_already", {{"agent", otherName}}};
        }
    }
    return objection;
}

} // namespace thresher
