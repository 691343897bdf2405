#include "gui/master/services/experiment_service.h"

#include "common/os/files.h"
#include "gui/api/masking.h"
#include "gui/master/experiment/life/trial_lessons.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

/// A label that is added again moves to the end.
std::vector<std::string> changedLabels(std::vector<std::string> labels, const api::ChangeLabels& request) {
    for (const std::string& label : request.removedLabels) {
        std::erase(labels, label);
    }
    for (const std::string& label : request.addedLabels) {
        std::erase(labels, label);
        labels.push_back(label);
    }
    std::erase(labels, "");
    return labels;
}

} // namespace

api::Experiments ExperimentService::list(const api::ListExperiments& request) const {
    return {m_experiments.views(request.inTrash)};
}

api::ExperimentView ExperimentService::get(const api::GetExperiment& request) const {
    const ExperimentId id = request.experiment;
    return m_experiments.isDamaged(id) ? m_experiments.viewOf(id) : m_experiments.searchOf(id).view();
}

api::Config ExperimentService::config(const Caller& caller, const api::GetConfig& request) const {
    const Experiment& experiment = m_experiments.searchOf(request.experiment).experiment();
    Revision then = experiment.revision(request.revision);
    api::Config config{std::move(then.config), experiment.configText, then.overrides, then.codeFolder, then.git};
    if (caller.isAdmin || experiment.owner == caller.person) {
        return config;
    }
    // The stored record, which a ReplyMask goes by, lacks the changes of this round.
    const Secrets secrets = secretsIn(config.config);
    return masked(std::move(config), secrets);
}

api::Lessons ExperimentService::lessons(const api::GetLessons& request) const {
    const Search& search = m_experiments.searchOf(request.experiment);
    return {comparableLessons(search.searcher(), search.trials())};
}

api::ExperimentView ExperimentService::change(const api::ChangeExperiment& request) {
    const ExperimentId id = request.experiment;
    if (request.action == api::Action::Restore) {
        return m_experiments.restoreFromTrash(id);
    }
    if (request.action != api::Action::Delete && request.action != api::Action::Purge) {
        Search& search = m_experiments.searchOf(id);
        search.commands().apply(request.action);
        return search.view();
    }
    if (!m_experiments.trash().holds(id)) {
        m_experiments.moveToTrash(id);
    }
    api::ExperimentView view = m_experiments.viewOf(id);
    if (request.action == api::Action::Purge) {
        m_experiments.purge(id);
    }
    return view;
}

api::ExperimentView ExperimentService::annotate(const api::Annotate& request) {
    Search& search = m_experiments.searchOf(request.experiment);
    search.commands().annotate(request);
    return search.view();
}

api::ExperimentView ExperimentService::changeLabels(const api::ChangeLabels& request) {
    const std::vector<std::string> present = m_experiments.searchOf(request.experiment).view().labels;
    return annotate({.experiment = request.experiment, .labels = changedLabels(present, request)});
}

api::ExperimentView ExperimentService::reconfigure(const api::Reconfigure& request) {
    Search& search = m_experiments.searchOf(request.experiment);
    return viewAfter(search, [&] { return search.commands().reconfigure(request.assignments); });
}

api::ExperimentView ExperimentService::continueSearch(const Caller& caller, api::Continue& request) {
    if (request.code) {
        m_host.admitSubmitter(caller, request.code->submitter, request.code->localLinks);
    }
    Search& search = m_experiments.searchOf(request.experiment);
    return viewAfter(search, [&] {
        search.commands().continueSearch(request);
        search.commands().pauseIfWarmStartIsLost();
        return Message{};
    });
}

api::ExperimentView ExperimentService::viewAfter(Search& search, const std::function<Message()>& apply) {
    std::vector<const Checkpoint*> stored;
    for (const auto& [id, trial] : search.trials()) {
        std::ranges::copy(m_checkpoints.of(id), std::back_inserter(stored));
    }
    const Message obstacle = apply();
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

} // namespace thresher
