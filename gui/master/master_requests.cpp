#include "gui/master/master.h"

#include "common/config/check.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {
namespace {

Message whyUnfit(std::vector<Host> hosts, const Demand& demand, const ExperimentConfig& config,
                 const api::Submit& request) {
    Message reason = whyNeverPlaced(hosts, demand);
    for (const auto& [path, folders] : config.links) {
        std::erase_if(hosts, [&](const Host& host) {
            return !folders.contains(host.name) && !folders.contains("default") &&
                   !(host.isLocal && request.localLinks.contains(path));
        });
        if (!reason && whyNeverPlaced(hosts, demand)) {
            reason = {"queue.no_link", {{"path", path}}};
        }
    }
    return reason;
}

} // namespace

void Master::onRequest(const Caller& caller, const api::Request& request) {
    try {
        // Questions, examinations and transfers are answered later, once the user or an agent has.
        std::visit(Overloaded{[&](const api::AskUser& body) { m_fleet.ask(caller, body); },
                              [&](const api::ExamineAgent& body) { m_fleet.examine(caller, body.name); },
                              [&](const api::Shutdown& /*body*/) { m_surroundings.reply(caller, api::Done{}); },
                              [&]<class Request>(const Request& body) {
                                  if constexpr (requires { m_transfers.forward(caller, body); }) {
                                      m_transfers.forward(caller, body);
                                  } else if constexpr (ReadRequest<Request>) {
                                      m_surroundings.reply(caller, m_surroundings.store.reader().read(body));
                                  } else {
                                      m_surroundings.reply(caller, answer(body));
                                  }
                              }},
                   request);
    } catch (const StoreError&) {
        throw;
    } catch (const Failure& failure) {
        // Each request is refused before it changes anything.
        m_surroundings.reply(caller, api::errorOf(failure));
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
    const auto typed = ExperimentConfig::from(config);
    const std::vector<Host> hosts = hostsOf(slotsByAgent());
    // Asking for this machine by name goes before a label that is meant for the servers.
    const std::string label =
        request.isLocal && m_fleet.agent(localAgentName).settings.label.empty() ? "" : typed.agentLabel;
    const Demand demand{
        .slots = typed.slotsPerTrial, .isLocal = request.isLocal, .label = label, .maySpanHosts = !typed.isSingleHost};
    const Message unfit = whyUnfit(hosts, aimed(demand, hosts), typed, request);
    if (unfit && request.mustFit) {
        throw Failure(unfit, true);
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
                          .warmStart = warmStart,
                          .localLinks = request.localLinks,
                          .agentLabel = label};
    if (unfit) {
        experiment.warnings.push_back(unfit);
    }
    for (const Diagnostic& warning : report.warnings) {
        experiment.warnings.push_back(located(request.fileName, warning));
    }
    Search& search = m_searches.try_emplace(experiment.id, experiment, m_surroundings, m_checkpoints).first->second;
    search.setTurn(++m_lastTurn);
    return search.view();
}

api::ExperimentView Master::answer(const api::Reconfigure& request) {
    Search& search = searchOf(request.experiment);
    search.reconfigure(request.assignments);
    return search.view();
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
    for (const Checkpoint& checkpoint : answer(api::ListCheckpoints{experiment.id}).checkpoints) {
        if (!checkpoint.isDeleted && (checkpoint.isPinned || checkpoint.isRegistered)) {
            refuse("checkpoint.kept", {{"uuid", checkpoint.uuid}});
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
