#include "gui/master/experiment/experiment_catalog.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {
namespace {

Message whyKept(const Checkpoint& checkpoint, const std::vector<Model>& models) {
    for (const Model& model : models) {
        const auto version = std::ranges::find(model.versions, checkpoint.uuid, &ModelVersion::checkpoint);
        if (version != model.versions.end()) {
            return {"experiment.has_model",
                    {{"trial", checkpoint.trial}, {"model", model.name}, {"version", version->number}}};
        }
    }
    return {"experiment.has_pinned", {{"trial", checkpoint.trial}, {"uuid", checkpoint.uuid}}};
}

} // namespace

ExperimentCatalog::ExperimentCatalog(Surroundings& surroundings, CheckpointLedger& checkpoints)
    : m_surroundings(surroundings), m_checkpoints(checkpoints), m_summaries(surroundings.store.database()) {
    std::vector<api::ExperimentView> tests;
    for (const ExperimentId id : m_summaries.lacking()) {
        if (const Search* search = load(id); search != nullptr && search->experiment().isTest) {
            tests.push_back(search->view());
        }
    }
    // A test is deleted by its client, unless that client has gone before the test's end.
    for (const api::ExperimentView& test : tests) {
        if (!obstacleToDeleting(test)) {
            purge(test.id);
        }
    }
}

Search* ExperimentCatalog::load(ExperimentId id) {
    Search* search = m_trash.holds(id) ? nullptr : m_loaded.find(id);
    if (search == nullptr || !search->experiment().trashed) {
        return search;
    }
    m_trash.put(summaryOf(*search));
    m_loaded.drop(id);
    return nullptr;
}

std::vector<api::ExperimentView> ExperimentCatalog::views(bool inTrash) {
    std::vector<api::ExperimentView> all;
    for (const ExperimentId id : m_surroundings.store.experimentIds()) {
        if (m_trash.holds(id) == inTrash) {
            all.push_back(viewOf(id));
        }
    }
    return all;
}

api::ExperimentView ExperimentCatalog::viewOf(ExperimentId id) {
    std::optional<api::ExperimentView> view = searches().contains(id) ? std::nullopt : m_summaries.viewOf(id);
    if (const Search* search = view ? nullptr : load(id)) {
        return search->view();
    }
    if (!view && !m_surroundings.store.has(id)) {
        refuse("experiment.unknown", {{"id", id}});
    }
    if (!view) {
        view = {.id = id, .state = ExperimentState::Failed};
    }
    if (m_loaded.isDamaged(id)) {
        view->reason = {"experiment.damaged", {{"id", id}}};
    }
    view->expires = m_trash.expiryOf(id);
    return *view;
}

Search& ExperimentCatalog::searchOf(ExperimentId id) {
    Search* search = load(id);
    if (search == nullptr) {
        m_trash.refuseIfHolds(id);
        refuse(m_loaded.isDamaged(id) ? "experiment.damaged" : "experiment.unknown", {{"id", id}});
    }
    return *search;
}

Search& ExperimentCatalog::searchOf(TrialId id) {
    return searchOf(experimentIdOf(id));
}

Search* ExperimentCatalog::findSearch(TrialId id) {
    const std::optional<ExperimentId> experiment = findExperimentOf(id);
    return experiment ? load(*experiment) : nullptr;
}

bool ExperimentCatalog::isDamaged(ExperimentId id) {
    return load(id) == nullptr && !m_trash.holds(id) && m_loaded.isDamaged(id);
}

ExperimentId ExperimentCatalog::experimentIdOf(TrialId id) {
    const std::optional<ExperimentId> experiment = findExperimentOf(id);
    if (!experiment) {
        refuse("trial.unknown", {{"id", id}});
    }
    m_trash.refuseIfHolds(*experiment);
    return *experiment;
}

std::optional<ExperimentId> ExperimentCatalog::findExperimentOf(TrialId id) {
    const auto found =
        std::ranges::find_if(searches(), [&](const auto& entry) { return entry.second.trials().contains(id); });
    return found != searches().end() ? found->first : m_surroundings.store.experimentOf(id);
}

Experiment ExperimentCatalog::experimentOf(ExperimentId id) {
    const std::optional<Experiment> trashed = m_trash.holds(id) ? m_surroundings.store.experiment(id) : std::nullopt;
    return trashed ? *trashed : searchOf(id).experiment();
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
    ExperimentSummary summary{.view = viewOf(id), .trashed = m_surroundings.now()};
    if (const Message obstacle = obstacleToDeleting(summary.view)) {
        throw Failure(obstacle, true);
    }
    if (Search* search = load(id)) {
        search->commands().setTrashed(summary.trashed);
        search->flush();
        summary = summaryOf(*search);
    }
    m_trash.put(summary);
    m_loaded.drop(id);
    api::Changes& changes = m_surroundings.outbox.changes;
    changes.removed.push_back(id);
    std::erase_if(changes.experiments, [&](const api::ExperimentView& one) { return one.id == id; });
}

api::ExperimentView ExperimentCatalog::restoreFromTrash(ExperimentId id) {
    if (!m_trash.holds(id)) {
        refuse("experiment.not_in_trash", {{"id", viewOf(id).id}});
    }
    m_trash.erase(id);
    if (Search* search = m_loaded.find(id)) {
        search->commands().setTrashed({});
    }
    api::Changes& changes = m_surroundings.outbox.changes;
    std::erase(changes.removed, id);
    return changes.experiments.emplace_back(viewOf(id));
}

void ExperimentCatalog::purge(ExperimentId id) {
    wire::Belongings unused;
    for (const TrialId trial : m_surroundings.store.trialIds(id)) {
        m_checkpoints.forget(trial);
        unused.boards.insert(trial);
    }
    unused.snapshots = m_surroundings.store.remove(id);
    for (const std::string& agent : m_surroundings.connectedAgents) {
        m_surroundings.send(agent, wire::DropBelongings{unused});
    }
    m_surroundings.outbox.changes.removed.push_back(id);
    m_loaded.drop(id);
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
    for (auto& [id, search] : m_loaded.all()) {
        search.commands().pauseIfWarmStartIsLost();
    }
}

bool ExperimentCatalog::hasWork() const {
    return std::ranges::any_of(m_loaded.all(), [](const auto& entry) { return entry.second.isBusy(); });
}

std::set<std::string> ExperimentCatalog::environmentsInUse() const {
    std::set<std::string> names = m_summaries.environments();
    for (const auto& [id, search] : m_loaded.all()) {
        names.insert(search.experiment().local.environment);
    }
    return names;
}

Message ExperimentCatalog::obstacleToDeleting(const api::ExperimentView& experiment) const {
    if (!hasEnded(experiment.state)) {
        return {"experiment.not_ended", {{"id", experiment.id}, {"state", experiment.state}}};
    }
    for (const auto& [id, other] : m_loaded.all()) {
        if (other.config().after == experiment.id && !hasEnded(other.experiment().state)) {
            return {"after.still_needed", {{"id", experiment.id}, {"other", id}}};
        }
        const Checkpoint* source = m_checkpoints.find(other.experiment().warmStart);
        if (source != nullptr && source->experiment == experiment.id && !hasEnded(other.experiment().state)) {
            return {"experiment.warm_starts_another", {{"id", experiment.id}, {"other", id}}};
        }
    }
    for (const TrialId trial : m_surroundings.store.trialIds(experiment.id)) {
        for (const Checkpoint* checkpoint : m_checkpoints.of(trial)) {
            if (checkpoint->isPinned || checkpoint->isRegistered) {
                return whyKept(*checkpoint, m_surroundings.store.models());
            }
        }
    }
    return {};
}

} // namespace thresher
