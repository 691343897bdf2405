#include "gui/master/experiment/experiment_catalog.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

ExperimentCatalog::ExperimentCatalog(Surroundings& surroundings, CheckpointLedger& checkpoints)
    : m_surroundings(surroundings), m_checkpoints(checkpoints) {
    for (const Experiment& experiment : surroundings.store.experiments()) {
        add(experiment);
        if (experiment.trashed) {
            m_trash.put(experiment.id, *experiment.trashed);
        }
    }
    // A test is deleted by its client, unless that client has gone before the test's end.
    for (auto next = m_searches.begin(); next != m_searches.end();) {
        const Search& search = (next++)->second;
        if (search.experiment().isTest && !obstacleToDeleting(search)) {
            purge(search.experiment().id);
        }
    }
}

api::ExperimentView ExperimentCatalog::add(const Experiment& experiment) {
    Search& search = m_searches.try_emplace(experiment.id, experiment, m_surroundings, m_checkpoints).first->second;
    moveToBackOfLine(search);
    try {
        return search.view();
    } catch (const std::exception&) {
        m_searches.erase(experiment.id);
        throw;
    }
}

Search& ExperimentCatalog::searchOf(ExperimentId id) {
    const auto found = m_searches.find(id);
    if (found == m_searches.end()) {
        m_trash.refuseIfHolds(id);
        refuse("experiment.unknown", {{"id", id}});
    }
    return found->second;
}

Search& ExperimentCatalog::searchOf(TrialId id) {
    Search* search = findSearch(id);
    if (search == nullptr) {
        m_trash.refuseIfHolds(id);
        refuse("trial.unknown", {{"id", id}});
    }
    return *search;
}

Search* ExperimentCatalog::findSearch(TrialId id) {
    const auto found = std::find_if(m_searches.rbegin(), m_searches.rend(),
                                    [&](const auto& entry) { return entry.second.trials().contains(id); });
    return found == m_searches.rend() ? nullptr : &found->second;
}

const Experiment& ExperimentCatalog::experimentOf(ExperimentId id) {
    const Search* trashed = m_trash.find(id);
    return trashed != nullptr ? trashed->experiment() : searchOf(id).experiment();
}

const Checkpoint& ExperimentCatalog::usableCheckpoint(const std::string& uuid) const {
    const Checkpoint& checkpoint = m_checkpoints.stored(uuid);
    if (checkpoint.outputs) {
        refuse("checkpoint.unknown", {{"uuid", uuid}});
    }
    m_trash.refuseIfHolds(checkpoint.experiment);
    return checkpoint;
}

const Checkpoint& ExperimentCatalog::knownCheckpoint(const std::string& uuid) const {
    const Checkpoint* known = m_checkpoints.find(uuid);
    return known != nullptr && !known->outputs ? *known : usableCheckpoint(uuid);
}

void ExperimentCatalog::moveToTrash(ExperimentId id) {
    Search& search = searchOf(id);
    if (const Message obstacle = obstacleToDeleting(search)) {
        throw Failure(obstacle, true);
    }
    search.flush();
    m_trash.put(id, m_surroundings.now());
    api::Changes& changes = m_surroundings.outbox.changes;
    changes.removed.push_back(id);
    std::erase_if(changes.experiments, [&](const api::ExperimentView& one) { return one.id == id; });
}

api::ExperimentView ExperimentCatalog::restoreFromTrash(ExperimentId id) {
    if (m_trash.find(id) == nullptr) {
        refuse("experiment.not_in_trash", {{"id", searchOf(id).experiment().id}});
    }
    m_trash.restore(id);
    api::Changes& changes = m_surroundings.outbox.changes;
    std::erase(changes.removed, id);
    return changes.experiments.emplace_back(searchOf(id).view());
}

void ExperimentCatalog::purge(ExperimentId id) {
    const Search* trashed = m_trash.find(id);
    const Search& search = trashed != nullptr ? *trashed : searchOf(id);
    for (const auto& [trial, state] : search.trials()) {
        m_checkpoints.forget(trial);
    }
    m_surroundings.store.remove(search.experiment());
    m_surroundings.outbox.changes.removed.push_back(id);
    m_searches.erase(id);
    m_trash.erase(id);
}

void ExperimentCatalog::purgeExpired() {
    for (const ExperimentId id : m_trash.expired(m_surroundings.now())) {
        purge(id);
    }
}

void ExperimentCatalog::cleanUpAround(const std::string& checkpoint) {
    const Checkpoint* found = m_checkpoints.find(checkpoint);
    if (Search* search = found != nullptr ? findSearch(found->trial) : nullptr) {
        search->retention().cleanUp(found->trial);
    }
}

void ExperimentCatalog::pauseThoseWithLostWarmStart() {
    for (auto& [id, search] : m_searches) {
        search.commands().pauseIfWarmStartIsLost();
    }
}

bool ExperimentCatalog::hasWork() const {
    return std::ranges::any_of(m_searches, [](const auto& entry) { return entry.second.isBusy(); });
}

std::set<std::string> ExperimentCatalog::environmentsInUse() const {
    std::set<std::string> names;
    for (const Searches* searches : {&m_searches, &m_trash.all()}) {
        for (const auto& [id, search] : *searches) {
            names.insert(search.experiment().local.environment);
        }
    }
    return names;
}

Message ExperimentCatalog::obstacleToDeleting(const Search& search) const {
    const Experiment& experiment = search.experiment();
    if (!hasEnded(experiment.state)) {
        return {"experiment.not_ended", {{"id", experiment.id}, {"state", experiment.state}}};
    }
    for (const auto& [id, other] : m_searches) {
        const Checkpoint* source = m_checkpoints.find(other.experiment().warmStart);
        if (source != nullptr && source->experiment == experiment.id && !hasEnded(other.experiment().state)) {
            return {"experiment.warm_starts_another", {{"id", experiment.id}, {"other", id}}};
        }
    }
    for (const auto& [id, trial] : search.trials()) {
        for (const Checkpoint* checkpoint : m_checkpoints.of(id)) {
            if (!checkpoint->isDeleted() && (checkpoint->isPinned || checkpoint->isRegistered)) {
                return {"checkpoint.kept", {{"uuid", checkpoint->uuid}}};
            }
        }
    }
    return {};
}

} // namespace thresher
