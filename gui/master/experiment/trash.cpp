#include "gui/master/experiment/trash.h"

namespace thresher {
namespace {

Millis expiryOf(const Search& search) {
    constexpr Millis week = Millis{7} * 24 * 3'600'000;
    return search.experiment().trashed.value_or(0) + week;
}

} // namespace

void Trash::put(ExperimentId id, Millis now) {
    m_trashed.insert(m_searches.extract(id)).position->second.commands().setTrashed(now);
}

void Trash::restore(ExperimentId id) {
    m_searches.insert(m_trashed.extract(id)).position->second.commands().setTrashed({});
}

const Search* Trash::find(ExperimentId id) const {
    const auto found = m_trashed.find(id);
    return found == m_trashed.end() ? nullptr : &found->second;
}

void Trash::refuseIfHolds(ExperimentId id) const {
    if (m_trashed.contains(id)) {
        refuse("experiment.in_trash", {{"id", id}});
    }
}

void Trash::refuseIfHolds(TrialId id) const {
    for (const auto& [experiment, search] : m_trashed) {
        if (search.trials().contains(id)) {
            refuseIfHolds(experiment);
        }
    }
}

std::vector<ExperimentId> Trash::expired(Millis now) const {
    std::vector<ExperimentId> ids;
    for (const auto& [id, search] : m_trashed) {
        if (now >= expiryOf(search)) {
            ids.push_back(id);
        }
    }
    return ids;
}

api::ExperimentView Trash::viewOf(ExperimentId id) const {
    api::ExperimentView view = m_trashed.at(id).view();
    view.expires = expiryOf(m_trashed.at(id));
    return view;
}

} // namespace thresher
