#include "gui/master/services/master.h"

#include "common/os/files.h"
#include "gui/api/masking.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <ranges>

namespace thresher {
void Master::onRequest(const Caller& caller, const api::Request& request) {
    m_person = caller.person;
    try {
        // Questions, examinations and transfers are answered later, once the user or an agent has.
        std::visit(Overloaded{[&](const api::AskUser& body) { m_fleet.ask(caller, body); },
                              [&](const api::ExamineAgent& body) { m_fleet.examine(caller, body.name); },
                              [&](const api::Shutdown& /*body*/) { m_surroundings.reply(caller, api::Done{}); },
                              [&](const api::GetConfig& body) {
                                  const bool isOwn =
                                      caller.isAdmin || searchOf(body.experiment).experiment().owner == caller.person;
                                  m_surroundings.reply(caller, isOwn ? answer(body) : masked(answer(body)));
                              },
                              [&](const api::GetMasterLog& /*body*/) {
                                  m_surroundings.reply(caller, api::FileChunk{Bytes(m_surroundings.recentLog())});
                              },
                              [&]<class Request>(const Request& body) {
                                  if constexpr (requires { m_transfers.forward(caller, body); }) {
                                      m_transfers.forward(caller, body);
                                  } else if constexpr (ReadRequest<Request>) {
                                      m_surroundings.reply(caller, m_surroundings.store.reader().read(body));
                                  } else if constexpr (!requires { answer(body); }) {
                                      throw std::logic_error("a request for files is the server's to answer");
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

api::ExperimentView Master::answer(const api::Annotate& request) {
    Search& search = searchOf(request.experiment);
    search.annotate(request);
    return search.view();
}

api::Trials Master::answer(const api::ListQueue& /*request*/) {
    constexpr int mostOfEach = 50;
    api::Trials list;
    for (const auto& [id, search] : m_searches) {
        for (const auto& [key, trial] : search.queue() | std::views::take(mostOfEach)) {
            list.trials.push_back(search.viewOf(search.trials().at(trial)));
        }
    }
    return list;
}

api::ExperimentView Master::answer(const api::Reconfigure& request) {
    Search& search = searchOf(request.experiment);
    return reportChange(search, [&] { return search.reconfigure(request.assignments); });
}

api::ExperimentView Master::reportChange(Search& search, const std::function<Message()>& change) {
    std::vector<const Checkpoint*> stored;
    for (const auto& [id, trial] : search.trials()) {
        std::ranges::copy_if(m_checkpoints.of(id), std::back_inserter(stored), std::not_fn(&Checkpoint::isDeleted));
    }
    const Message obstacle = change();
    api::ExperimentView view = search.view();
    if (obstacle) {
        view.warnings.push_back(obstacle);
    }

    constexpr std::size_t mostNamed = 20;
    std::int64_t bytes = 0;
    Json lines = Json::array();
    for (const Checkpoint* one : stored | std::views::filter(&Checkpoint::isDeleted)) {
        view.deletedCheckpoints.push_back(one->uuid);
        bytes += one->size();
        if (lines.size() < mostNamed) {
            lines.push_back(displayText(one->trial) + "@" + std::to_string(one->steps));
        } else if (lines.size() == mostNamed) {
            lines.push_back("…");
        }
    }
    if (!lines.empty()) {
        view.warnings.push_back(
            {"experiment.policy_deleted",
             {{"count", view.deletedCheckpoints.size()}, {"size", sizeText(bytes)}, {"names", lines}}});
    }
    return view;
}

api::ExperimentView Master::answer(const api::Continue& request) {
    Search& search = searchOf(request.experiment);
    return reportChange(search, [&] {
        search.goOn(request);
        return Message{};
    });
}

api::TrialDetail Master::answer(const api::AddTrial& request) {
    const Json like = request.like ? searchOf(*request.like).settingOf(*request.like) : Json::object();
    return answer(api::GetTrial{searchOf(request.experiment).addTrial(request.values, like)});
}

api::TrialDetail Master::answer(const api::StopTrial& request) {
    searchOf(request.trial).stopTrial(request.trial);
    return answer(api::GetTrial{request.trial});
}

api::TrialDetail Master::answer(const api::ReviveTrial& request) {
    searchOf(request.trial).reviveTrial(request.trial);
    return answer(api::GetTrial{request.trial});
}

api::Lessons Master::answer(const api::GetLessons& request) {
    return {searchOf(request.experiment).lessons()};
}

api::Experiments Master::answer(const api::ListExperiments& request) {
    api::Experiments list;
    for (const auto& [id, search] : request.inTrash ? m_trash.all() : m_searches) {
        list.experiments.push_back(request.inTrash ? m_trash.viewOf(id) : search.view());
    }
    return list;
}

api::ExperimentView Master::answer(const api::GetExperiment& request) {
    return searchOf(request.experiment).view();
}

api::ExperimentView Master::answer(const api::ChangeExperiment& request) {
    using enum api::Action;
    const ExperimentId id = request.experiment;
    if (const Search* trashed = m_trash.find(id); trashed != nullptr && request.action >= Delete) {
        api::ExperimentView view = m_trash.viewOf(id);
        if (request.action == Purge) {
            purge(*trashed);
        } else if (request.action == Restore) {
            m_trash.restore(id);
            view = m_surroundings.outbox.changes.experiments.emplace_back(trashed->view());
            std::erase(m_surroundings.outbox.changes.removed, id);
        }
        return view;
    }
    Search& search = searchOf(id);
    if (request.action == Restore) {
        refuse("experiment.not_in_trash", {{"id", id}});
    }
    if (request.action < Delete) {
        search.apply(request.action);
        return search.view();
    }
    refuseUnlessDeletable(search);
    search.flush();
    m_trash.put(id, m_surroundings.now());
    m_surroundings.outbox.changes.removed.push_back(id);
    std::erase_if(m_surroundings.outbox.changes.experiments,
                  [&](const api::ExperimentView& one) { return one.id == id; });
    return answer(request);
}

api::Config Master::answer(const api::GetConfig& request) {
    const Experiment& experiment = searchOf(request.experiment).experiment();
    Revision then = experiment.revision(request.revision);
    return {std::move(then.config), experiment.configText, then.overrides, then.codeFolder, then.git};
}

api::Trials Master::answer(const api::ListTrials& request) {
    const Search& search = searchOf(request.experiment);
    api::Trials list;
    for (const auto& [id, trial] : search.trials() | std::views::drop(std::max<std::int64_t>(request.offset, 0)) |
                                       std::views::take(std::max<std::int64_t>(request.most, 0))) {
        list.trials.push_back(search.viewOf(trial));
    }
    return list;
}

api::TrialDetail Master::answer(const api::GetTrial& request) {
    const Search& search = searchOf(request.trial);
    const Trial& trial = search.trials().at(request.trial);
    api::TrialDetail detail{search.viewOf(trial), viewOf(m_surroundings.store.runs(request.trial))};
    detail.trial.options = trial.options;
    return detail;
}

api::TrialDetail Master::answer(const api::KillTrial& request) {
    searchOf(request.trial).killTrial(request.trial);
    return answer(api::GetTrial{request.trial});
}

void Master::refuseUnlessDeletable(const Search& search) {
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
    for (const api::CheckpointView& checkpoint : answer(api::ListCheckpoints{experiment.id}).checkpoints) {
        if (!checkpoint.isDeleted && (checkpoint.isPinned || checkpoint.isRegistered)) {
            refuse("checkpoint.kept", {{"uuid", checkpoint.uuid}});
        }
    }
}

void Master::purge(const Search& search) {
    const ExperimentId id = search.experiment().id;
    for (const auto& [trial, state] : search.trials()) {
        m_checkpoints.forget(trial);
    }
    m_surroundings.store.remove(search.experiment());
    m_surroundings.outbox.changes.removed.push_back(id);
    m_searches.erase(id);
    m_trash.erase(id);
}

const Experiment& Master::experimentOf(ExperimentId id) {
    const Search* trashed = m_trash.find(id);
    return trashed != nullptr ? trashed->experiment() : searchOf(id).experiment();
}

Search& Master::searchOf(ExperimentId id) {
    const auto found = m_searches.find(id);
    if (found == m_searches.end()) {
        m_trash.refuseIfHolds(id);
        refuse("experiment.unknown", {{"id", id}});
    }
    return found->second;
}

Search& Master::searchOf(TrialId id) {
    Search* search = findSearch(id);
    if (search == nullptr) {
        m_trash.refuseIfHolds(id);
        refuse("trial.unknown", {{"id", id}});
    }
    return *search;
}

} // namespace thresher
