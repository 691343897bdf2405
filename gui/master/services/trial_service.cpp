#include "gui/master/services/trial_service.h"

#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <algorithm>
#include <ranges>

namespace thresher {

api::Trials TrialService::list(const api::ListTrials& request) const {
    const auto page = std::views::drop(std::max<std::int64_t>(request.offset, 0)) |
                      std::views::take(std::max<std::int64_t>(request.most, 0));
    api::Trials list;
    if (m_experiments.isDamaged(request.experiment)) {
        for (const Trial& trial : m_surroundings.store.trials(request.experiment) | page) {
            list.trials.push_back(viewOf(trial));
        }
        return list;
    }
    const Search& search = m_experiments.searchOf(request.experiment);
    for (const auto& [id, trial] : search.trials() | page) {
        list.trials.push_back(search.viewOf(trial));
    }
    return list;
}

api::Trials TrialService::listQueue(const api::ListQueue& /*request*/) const {
    constexpr int mostOfEach = 50;
    api::Trials list;
    for (const auto& [id, search] : m_experiments.searches()) {
        for (const auto& [key, trial] : search.queue() | std::views::take(mostOfEach)) {
            list.trials.push_back(search.viewOf(search.trials().at(trial)));
        }
    }
    return list;
}

api::TrialDetail TrialService::get(const api::GetTrial& request) const {
    if (const ExperimentId id = m_experiments.experimentIdOf(request.trial); m_experiments.isDamaged(id)) {
        const std::vector<Trial> trials = m_surroundings.store.trials(id);
        return {viewOf(*std::ranges::find(trials, request.trial, &Trial::id)),
                viewOf(m_surroundings.store.runs(request.trial))};
    }
    const Search& search = m_experiments.searchOf(request.trial);
    const Trial& trial = search.trials().at(request.trial);
    const std::vector<Run> runs = m_surroundings.store.runs(request.trial);
    api::TrialDetail detail{search.viewOf(trial), viewOf(runs)};
    const std::vector<Packages>& lists = search.experiment().packageLists;
    for (const Run& run : runs) {
        if (run.packages && run.packages < std::ssize(lists)) {
            detail.packages = lists.at(*run.packages);
        }
    }
    detail.trial.options = trial.options;
    return detail;
}

api::TrialDetail TrialService::add(const api::AddTrial& request) {
    const Json like =
        request.like ? m_experiments.searchOf(*request.like).trialTable().settingOf(*request.like) : Json::object();
    return get({m_experiments.searchOf(request.experiment).trialCommands().add(request.values, like)});
}

api::TrialDetail TrialService::stop(const api::StopTrial& request) {
    m_experiments.searchOf(request.trial).trialCommands().stop(request.trial);
    return get({request.trial});
}

api::TrialDetail TrialService::kill(const api::KillTrial& request) {
    m_experiments.searchOf(request.trial).trialCommands().kill(request.trial);
    return get({request.trial});
}

api::TrialDetail TrialService::revive(const api::ReviveTrial& request) {
    m_experiments.searchOf(request.trial).trialCommands().revive(request.trial);
    return get({request.trial});
}

} // namespace thresher
