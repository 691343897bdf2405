#include "gui/master/services/master.h"

#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

api::Checkpoints Master::answer(const api::ListCheckpoints& request) {
    api::Checkpoints list{.ranking = searchOf(request.experiment).rankCheckpoints(request.trial)};
    for (const auto& [id, trial] : searchOf(request.experiment).trials()) {
        if (request.trial.value_or(id) != id) {
            continue;
        }
        for (const Checkpoint* checkpoint : m_checkpoints.of(id)) {
            list.checkpoints.push_back(viewOf(*checkpoint));
        }
    }
    return list;
}

api::CheckpointView Master::answer(const api::GetCheckpoint& request) {
    const Checkpoint* any = request.allowsDeleted ? m_checkpoints.find(request.uuid) : nullptr;
    return viewOf(any != nullptr && !any->outputs ? *any : usableCheckpoint(request.uuid));
}

const Checkpoint& Master::usableCheckpoint(const std::string& uuid) const {
    const Checkpoint& checkpoint = m_checkpoints.stored(uuid);
    if (checkpoint.outputs) {
        refuse("checkpoint.unknown", {{"uuid", uuid}});
    }
    m_trash.refuseIfHolds(checkpoint.experiment);
    return checkpoint;
}

api::CheckpointView Master::answer(const api::ChangeCheckpoint& request) {
    const Checkpoint& checkpoint = usableCheckpoint(request.uuid);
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
    return viewOf(checkpoint);
}

api::CheckpointView Master::answer(const api::DeleteCheckpoint& request) {
    api::CheckpointView checkpoint = answer(api::GetCheckpoint{request.uuid, true});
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
    return viewOf(*m_checkpoints.find(request.uuid));
}

api::Outputs Master::answer(const api::ListOutputs& request) {
    searchOf(request.trial);
    return listOutputs(m_checkpoints, request);
}

api::OutputsDeleted Master::answer(const api::DeleteOutputs& request) {
    const Search& search = searchOf(request.experiment);
    std::vector<const Checkpoint*> sets;
    for (const auto& [id, trial] : search.trials()) {
        for (const Checkpoint* set :
             request.trial.value_or(id) == id ? m_checkpoints.outputsOf(id) : decltype(sets)()) {
            if (set->isDeleted || request.attempt.value_or(set->run.attempt) != set->run.attempt) {
                continue;
            }
            if (search.needs(*set) && !request.isForced) {
                refuse("outputs.needed", {{"trial", id}});
            }
            sets.push_back(set);
        }
    }
    api::OutputsDeleted deleted;
    for (const Checkpoint* set : sets) {
        deleted.count += set->isReplaced ? 0 : set->outputs->count;
        deleted.size += set->isReplaced ? 0 : set->size();
        m_checkpoints.discard(set->uuid);
    }
    return deleted;
}

api::DiskUse Master::answer(const api::GetDiskUse& /*request*/) {
    api::DiskUse use{.databaseBytes = m_surroundings.store.size()};
    const auto add = [&](const Checkpoint* one) {
        for (const std::string& agent : one->isDeleted ? std::vector<std::string>() : one->holders()) {
            (one->outputs ? use.outputs : use.checkpoints)[agent][one->experiment] += one->bytesOn(agent);
        }
    };
    for (const Trash::Searches* searches : {&std::as_const(m_searches), &m_trash.all()}) {
        for (const auto& [experiment, search] : *searches) {
            for (const auto& [id, trial] : search.trials()) {
                std::ranges::for_each(m_checkpoints.of(id), add);
                std::ranges::for_each(m_checkpoints.outputsOf(id), add);
            }
            if (search.experiment().trashed) {
                use.trashed[experiment] = search.experiment().name;
            }
        }
    }
    return use;
}

api::Models Master::answer(const api::ListModels& /*request*/) {
    return {viewOf(m_registry.models())};
}

api::ModelView Master::answer(const api::ChangeModel& request) {
    if (request.kind == api::ChangeModel::Kind::Register) {
        std::ignore = usableCheckpoint(request.checkpoint);
    }
    const Model model = m_registry.apply(request, m_person);
    std::ranges::for_each(m_registry.takeReleased(), std::bind_front(&Master::cleanUpAround, this));
    return viewOf(model);
}

void Master::cleanUpAround(const std::string& checkpoint) {
    const Checkpoint* found = m_checkpoints.find(checkpoint);
    if (Search* search = found != nullptr ? findSearch(found->trial) : nullptr) {
        search->cleanUp(found->trial);
    }
}

} // namespace thresher
