#include "gui/master/master.h"

#include "common/config/check.h"
#include "common/wire/curve_keys.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

void Master::onRequest(const Caller& caller, const api::Request& request) {
    auto& replies = m_surroundings.outbox.toClients;
    try {
        std::visit(Overloaded{[&](const api::ReadCheckpoint& body) { forward(caller, body); },
                              [&](const api::Shutdown& /*body*/) { replies.emplace_back(caller, api::Done{}); },
                              [&]<class Request>(const Request& body) {
                                  if constexpr (ReadRequest<Request>) {
                                      replies.emplace_back(caller, m_surroundings.store.reader().read(body));
                                  } else {
                                      replies.emplace_back(caller, answer(body));
                                  }
                              }},
                   request);
    } catch (const StoreError&) {
        throw;
    } catch (const Failure& failure) {
        // Each request is refused before it changes anything.
        replies.emplace_back(caller, api::errorOf(failure));
    }
}

api::Changes Master::answer(const api::Subscribe& /*request*/) {
    return {.experiments = answer(api::ListExperiments{}).experiments, .agents = agents()};
}

api::ExperimentView Master::answer(const api::Submit& request) {
    ConfigReport report = checkConfig(std::string(request.configText.view()), request.overrides);
    if (!report.ok()) {
        throw Failure(problemsOf(request.fileName, report), true);
    }
    Json& config = report.config;
    if (namesTrialClass(config["entrypoint"])) {
        refuse("config.trial_class", {{"entrypoint", config["entrypoint"]}});
    }
    const std::string warmStart = warmStartFor(config["searcher"]);
    if (!warmStart.empty()) {
        m_checkpoints.markWarmStartSource(warmStart);
    }
    if (Json& seed = config["reproducibility"]["experiment_seed"]; seed.is_null()) {
        seed = m_surroundings.randomSeed();
    }
    if (config["name"].is_null()) {
        config["name"] = fs::path(request.codeFolder).filename().string();
    }

    Store& store = m_surroundings.store;
    Experiment experiment{.id = store.reserveExperimentId(),
                          .name = config["name"],
                          .state = request.isPaused ? ExperimentState::Paused : ExperimentState::Active,
                          .isLocal = request.isLocal,
                          .warnings = request.warnings,
                          .created = m_surroundings.now(),
                          .config = config,
                          .configText = request.configText,
                          .codeFolder = request.codeFolder,
                          .snapshot = store.addSnapshot(request.snapshot.view()),
                          .warmStart = warmStart};
    for (const Diagnostic& warning : report.warnings) {
        experiment.warnings.push_back(located(request.fileName, warning));
    }
    return m_searches.try_emplace(experiment.id, experiment, m_surroundings, m_checkpoints).first->second.view();
}

api::Experiments Master::answer(const api::ListExperiments& /*request*/) {
    api::Experiments list;
    for (const auto& [id, search] : m_searches) {
        list.experiments.push_back(search.view());
    }
    return list;
}

api::ExperimentView Master::answer(const api::GetExperiment& request) {
    return searchOf(request.experiment).view();
}

api::ExperimentView Master::answer(const api::ChangeExperiment& request) {
    Search& search = searchOf(request.experiment);
    if (request.action != api::Action::Delete) {
        search.apply(request.action);
        return search.view();
    }
    api::ExperimentView last = search.view();
    remove(search);
    return last;
}

api::Config Master::answer(const api::GetConfig& request) {
    const Experiment& experiment = searchOf(request.experiment).experiment();
    return {experiment.config, experiment.configText};
}

api::Trials Master::answer(const api::ListTrials& request) {
    const Search& search = searchOf(request.experiment);
    api::Trials list;
    for (const auto& [id, trial] : search.trials()) {
        list.trials.push_back(search.viewOf(trial));
    }
    return list;
}

api::TrialDetail Master::answer(const api::GetTrial& request) {
    const Search& search = searchOf(request.trial);
    return {search.viewOf(search.trials().at(request.trial)), m_surroundings.store.runs(request.trial)};
}

api::TrialDetail Master::answer(const api::KillTrial& request) {
    searchOf(request.trial).killTrial(request.trial);
    return answer(api::GetTrial{request.trial});
}

api::Checkpoints Master::answer(const api::ListCheckpoints& request) {
    api::Checkpoints list;
    for (const auto& [id, trial] : searchOf(request.experiment).trials()) {
        for (const Checkpoint* checkpoint : m_checkpoints.of(id)) {
            list.checkpoints.push_back(*checkpoint);
        }
    }
    return list;
}

Checkpoint Master::answer(const api::GetCheckpoint& request) {
    return m_checkpoints.stored(request.uuid);
}

api::Agents Master::answer(const api::ListAgents& /*request*/) {
    return {agents(), m_publicKey};
}

api::Done Master::answer(const api::AddAgent& request) {
    const Server& server = request.server;
    if (server.name.empty() || server.name == localAgentName) {
        refuse("agent.bad_name", {{"agent", server.name}});
    }
    if (!server.address.starts_with("tcp://") || server.address.rfind(':') == server.address.find(':')) {
        refuse("link.bad_address", {{"address", server.address}});
    }
    for (const auto& [name, agent] : m_agents) {
        if (name != server.name && name != localAgentName &&
            parsePublicKey(agent.server.key) == parsePublicKey(server.key)) {
            refuse("agent.added_already", {{"agent", name}});
        }
    }
    parsePublicKey(server.key);
    // Adding a name again mends its address or key, and keeps its runs.
    m_agents[server.name].server = server;
    m_surroundings.store.save(server);
    return {};
}

api::Done Master::answer(const api::RemoveAgent& request) {
    if (request.name == localAgentName || !m_agents.contains(request.name)) {
        refuse("agent.unknown", {{"agent", request.name}});
    }
    const bool hasRuns = std::ranges::any_of(m_searches, [&](const auto& search) {
        return std::ranges::any_of(search.second.liveRuns(),
                                   [&](const auto& live) { return live.second.run.agent == request.name; });
    });
    if (!request.isForced && (hasRuns || m_checkpoints.hasAnyOn(request.name))) {
        refuse("agent.in_use", {{"agent", request.name}});
    }
    m_checkpoints.onAgentRemoved(request.name);
    for (auto& [id, search] : m_searches) {
        search.giveUpRuns(request.name);
    }
    onDisconnected(request.name, {});
    m_surroundings.store.remove(m_agents.extract(request.name).mapped().server);
    return {};
}

api::Done Master::answer(const api::SetCpuSlots& request) {
    if (request.count < 1 || request.count > wire::mostCpuSlots) {
        refuse("agent.bad_slot_count", {{"limit", wire::mostCpuSlots}});
    }
    m_cpuSlots = request.count;
    applyCpuSlots();
    return {};
}

void Master::forward(const Caller& caller, const api::ReadCheckpoint& request) {
    const Checkpoint& checkpoint = m_checkpoints.stored(request.uuid);
    if (!m_agents.at(checkpoint.agent).isConnected) {
        fail("agent.offline", {{"agent", checkpoint.agent}});
    }
    m_checkpoints.markDownloading(request.uuid);
    m_downloads[++m_lastDownload] = {caller, checkpoint.agent};
    m_surroundings.send(checkpoint.agent,
                        wire::ReadCheckpoint{m_lastDownload, request.uuid, request.path, request.offset});
}

std::string Master::warmStartFor(const Json& searcher) const {
    if (const Json& trial = searcher.at("source_trial_id"); !trial.is_null()) {
        const Checkpoint* checkpoint = m_checkpoints.newest(trial.get<TrialId>());
        if (checkpoint == nullptr) {
            refuse("trial.no_checkpoint", {{"id", trial}});
        }
        return checkpoint->uuid;
    }
    const Json& uuid = searcher.at("source_checkpoint_uuid");
    return uuid.is_null() ? "" : m_checkpoints.stored(uuid).uuid;
}

void Master::remove(const Search& search) {
    const Experiment& experiment = search.experiment();
    if (!hasEnded(experiment.state)) {
        refuse("experiment.not_ended", {{"id", experiment.id}, {"state", experiment.state}});
    }
    for (const auto& [id, other] : m_searches) {
        const Checkpoint* source = m_checkpoints.find(other.experiment().warmStart);
        if (source != nullptr && source->experiment == experiment.id && !hasEnded(other.experiment().state)) {
            refuse("experiment.warm_starts_another", {{"id", experiment.id}, {"other", id}});
        }
    }
    for (const auto& [id, trial] : search.trials()) {
        m_checkpoints.forget(id);
    }
    m_surroundings.store.remove(experiment);
    m_surroundings.outbox.changes.removed.push_back(experiment.id);
    m_searches.erase(m_searches.find(experiment.id));
}

Search& Master::searchOf(ExperimentId id) {
    const auto found = m_searches.find(id);
    if (found == m_searches.end()) {
        refuse("experiment.unknown", {{"id", id}});
    }
    return found->second;
}

Search& Master::searchOf(TrialId id) {
    Search* search = findSearch(id);
    if (search == nullptr) {
        refuse("trial.unknown", {{"id", id}});
    }
    return *search;
}

} // namespace thresher
