#include "gui/master/services/trial_service.h"

#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

TrialMarks changedMarks(TrialMarks marks, const api::MarkTrials& request) {
    constexpr std::size_t longestWord = 200;
    constexpr std::size_t mostTags = 100;
    constexpr std::size_t longestNotes = 20'000;
    marks.name = request.name.value_or(marks.name);
    marks.notes = request.notes.value_or(marks.notes);
    marks.isStarred = request.isStarred.value_or(marks.isStarred);
    marks.isHidden = request.isHidden.value_or(marks.isHidden);
    std::set tags(marks.tags.begin(), marks.tags.end());
    std::ranges::for_each(request.removedTags, [&](const std::string& tag) { tags.erase(tag); });
    tags.insert(request.addedTags.begin(), request.addedTags.end());
    tags.erase("");
    marks.tags.assign(tags.begin(), tags.end());
    const auto isTooLong = [](const std::string& word) { return word.size() > longestWord; };
    if (isTooLong(marks.name) || std::ranges::any_of(tags, isTooLong) || tags.size() > mostTags ||
        marks.notes.size() > longestNotes) {
        refuse("trial.marks_too_long", {{"word", longestWord}, {"tags", mostTags}, {"notes", longestNotes}});
    }
    return marks;
}

} // namespace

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

api::Done TrialService::mark(const api::MarkTrials& request) {
    std::map<TrialId, std::pair<Search*, TrialMarks>> changes;
    for (const TrialId id : request.trials) {
        Search& search = m_experiments.searchOf(id);
        changes[id] = {&search, changedMarks(search.trials().at(id).marks, request)};
    }
    for (auto& [id, change] : changes) {
        change.first->trialCommands().setMarks(id, std::move(change.second));
    }
    return {};
}

api::TrialDetail TrialService::revive(const api::ReviveTrial& request) {
    m_experiments.searchOf(request.trial).trialCommands().revive(request.trial);
    return get({request.trial});
}

} // namespace thresher
