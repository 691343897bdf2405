#include "gui/master/master.h"

#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

api::Checkpoints Master::answer(const api::ListCheckpoints& request) {
    api::Checkpoints list;
    for (const auto& [id, trial] : searchOf(request.experiment).trials()) {
        if (request.trial.value_or(id) != id) {
            continue;
        }
        for (const Checkpoint* checkpoint : m_checkpoints.of(id)) {
            list.checkpoints.push_back(*checkpoint);
        }
    }
    return list;
}

Checkpoint Master::answer(const api::GetCheckpoint& request) {
    const Checkpoint* any = request.allowsDeleted ? m_checkpoints.find(request.uuid) : nullptr;
    Checkpoint checkpoint = any != nullptr ? *any : m_checkpoints.stored(request.uuid);
    checkpoint.orphanIn.reset();
    return checkpoint;
}

Checkpoint Master::answer(const api::ChangeCheckpoint& request) {
    const Checkpoint& checkpoint = m_checkpoints.stored(request.uuid);
    if (request.metadata.contains("steps_completed")) {
        refuse("checkpoint.fixed_step");
    }
    if (request.metadata.is_object()) {
        Json metadata = Json::parse(checkpoint.metadata);
        metadata.merge_patch(request.metadata);
        m_checkpoints.setMetadata(request.uuid, toStrictJson(metadata));
    }
    if (request.isPinned) {
        m_checkpoints.setPinned(request.uuid, *request.isPinned);
        cleanUpAround(request.uuid);
    }
    return checkpoint;
}

Checkpoint Master::answer(const api::DeleteCheckpoint& request) {
    Checkpoint checkpoint = answer(api::GetCheckpoint{request.uuid, true});
    if (checkpoint.isDeleted) {
        return checkpoint;
    }
    if (checkpoint.isPinned || checkpoint.isRegistered) {
        refuse("checkpoint.kept", {{"uuid", request.uuid}});
    }
    for (const auto& [id, search] : m_searches) {
        const auto isStartOf = [&](const auto& live) {
            return live.second.run.checkpoint == request.uuid ||
                   std::ranges::count(live.second.successors, request.uuid, &Run::checkpoint) > 0;
        };
        if (request.isForced ? std::ranges::any_of(search.liveRuns(), isStartOf)
                             : search.needs(m_checkpoints.stored(request.uuid))) {
            refuse("checkpoint.needed", {{"uuid", request.uuid}, {"id", id}});
        }
    }
    m_checkpoints.discard(request.uuid);
    for (auto& [id, search] : m_searches) {
        search.pauseIfWarmStartIsLost();
    }
    return *m_checkpoints.find(request.uuid);
}

api::DiskUse Master::answer(const api::GetDiskUse& /*request*/) {
    api::DiskUse use{.databaseBytes = m_surroundings.store.size()};
    for (const auto& [experiment, search] : m_searches) {
        for (const auto& [id, trial] : search.trials()) {
            for (const Checkpoint* checkpoint : m_checkpoints.of(id)) {
                for (const std::string& agent :
                     checkpoint->isDeleted ? std::vector<std::string>() : checkpoint->holders()) {
                    use.checkpoints[agent][experiment] += checkpoint->size();
                }
            }
        }
    }
    return use;
}

api::Models Master::answer(const api::ListModels& /*request*/) {
    return {m_registry.models()};
}

Model Master::answer(const api::ChangeModel& request) {
    Model model = m_registry.apply(request, m_person);
    std::ranges::for_each(m_registry.takeReleased(), std::bind_front(&Master::cleanUpAround, this));
    return model;
}

void Master::cleanUpAround(const std::string& checkpoint) {
    const Checkpoint* found = m_checkpoints.find(checkpoint);
    if (Search* search = found != nullptr ? findSearch(found->trial) : nullptr) {
        search->cleanUp(found->trial);
    }
}

} // namespace thresher
