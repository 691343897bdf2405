#include "gui/master/services/checkpoint_service.h"

#include "gui/master/checkpoints/trial_outputs.h"
#include "gui/master/services/own_checkpoints.h"
#include "gui/master/store/record_views.h"
#include "gui/master/store/store.h"

#include <algorithm>

namespace thresher {

api::Checkpoints CheckpointService::list(const api::ListCheckpoints& request) const {
    api::Checkpoints list;
    if (!m_experiments.isDamaged(request.experiment)) {
        list.ranking = m_experiments.searchOf(request.experiment).retention().rank(request.trial);
    }
    for (const TrialId id : m_surroundings.store.trialIds(request.experiment)) {

        if (request.trial.value_or(id) != id) {
            continue;
        }
        for (const Checkpoint* checkpoint : request.skipsDeleted ? m_checkpoints.of(id) : m_checkpoints.historyOf(id)) {
            list.checkpoints.push_back(viewOf(*checkpoint));
        }
    }
    return list;
}

api::CheckpointView CheckpointService::get(const api::GetCheckpoint& request) const {
    api::CheckpointView view = viewWithFiles(request.allowsDeleted ? m_experiments.knownCheckpoint(request.uuid)
                                                                   : m_experiments.usableCheckpoint(request.uuid));
    // A download would pass for whole with no file in it.
    if (!request.allowsDeleted && view.files.empty() && view.totalSize > 0) {
        fail("checkpoint.record_damaged", {{"uuid", request.uuid}});
    }
    return view;
}

api::Checkpoints CheckpointService::getSeveral(const api::GetCheckpoints& request) const {
    constexpr std::size_t besidesPath = 120;
    api::Checkpoints list;
    std::size_t bytes = 0;
    for (auto uuid = request.uuids.begin(); uuid != request.uuids.end() && bytes < wire::chunkSize; ++uuid) {
        const Checkpoint* checkpoint = m_checkpoints.find(*uuid);
        list.checkpoints.push_back(checkpoint != nullptr && !checkpoint->outputs
                                       ? viewWithFiles(*checkpoint)
                                       : api::CheckpointView{.uuid = *uuid, .isDeleted = true});
        for (const ManifestEntry& file : list.checkpoints.back().files) {
            bytes += file.path.size() + besidesPath;
        }
    }
    return list;
}

api::CheckpointView CheckpointService::viewWithFiles(const Checkpoint& checkpoint) const {
    api::CheckpointView view = viewOf(checkpoint);
    view.files = m_checkpoints.filesOf(checkpoint);
    return view;
}

void CheckpointService::download(const Caller& caller, const api::ReadCheckpoint& request) {
    if (m_host.whyCopy) {
        m_surroundings.reply(caller,
                             readOwnCheckpoint(m_host.requireWorkspace(), m_checkpoints.stored(request.uuid), request));
    } else {
        m_transfers.forward(caller, request);
    }
}

void CheckpointService::verify(const Caller& caller, const api::VerifyCheckpoint& request) {
    m_transfers.forward(caller, request);
}

api::CheckpointView CheckpointService::change(const api::ChangeCheckpoint& request) {
    const Checkpoint& checkpoint = m_experiments.usableCheckpoint(request.uuid);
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
        m_experiments.cleanUpAround(request.uuid);
    }
    return viewWithFiles(checkpoint);
}

api::CheckpointView CheckpointService::remove(const api::DeleteCheckpoint& request) {
    api::CheckpointView checkpoint = get({request.uuid, true});
    if (checkpoint.isDeleted) {
        return checkpoint;
    }
    if (checkpoint.isPinned || checkpoint.isRegistered) {
        refuse("checkpoint.kept", {{"uuid", request.uuid}});
    }
    // A trial of an experiment that has ended may yet be continued, so that experiment is loaded and asked too.
    m_experiments.findSearch(checkpoint.trial);
    for (const auto& [id, search] : m_experiments.searches()) {
        const auto isStartOf = [&](const auto& live) {
            return live.second.run.checkpoint == request.uuid ||
                   std::ranges::count(live.second.successors, request.uuid, &Run::checkpoint) > 0;
        };
        if (request.isForced ? std::ranges::any_of(search.liveRuns(), isStartOf)
                             : search.retention().needs(m_checkpoints.stored(request.uuid))) {
            refuse("checkpoint.needed", {{"uuid", request.uuid}, {"id", id}});
        }
    }
    m_checkpoints.discard(request.uuid);
    m_experiments.pauseThoseWithLostWarmStart();
    return viewOf(*m_checkpoints.find(request.uuid));
}

api::Outputs CheckpointService::outputs(const api::ListOutputs& request) const {
    m_experiments.experimentIdOf(request.trial);
    return listOutputs(m_checkpoints, request);
}

api::OutputsDeleted CheckpointService::removeOutputs(const api::DeleteOutputs& request) {
    const Search& search = m_experiments.searchOf(request.experiment);
    std::vector<const Checkpoint*> sets;
    for (const auto& [id, trial] : search.trials()) {
        if (request.trial.value_or(id) != id) {
            continue;
        }
        for (const Checkpoint* set : request.isOfMedia ? m_checkpoints.mediaOf(id) : m_checkpoints.outputsOf(id)) {
            if (request.attempt.value_or(set->run.attempt) != set->run.attempt) {
                continue;
            }
            const auto needsIt = [&](const auto& one) { return one.second.retention().needs(*set); };
            if (!request.isForced && !request.isOfMedia && std::ranges::any_of(m_experiments.searches(), needsIt)) {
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

api::DiskUse CheckpointService::diskUse(const api::GetDiskUse& /*request*/) const {
    api::DiskUse use{.databaseBytes = m_surroundings.store.size()};
    for (const CheckpointRows::Share& share : m_checkpoints.shares()) {
        (share.isOutputs ? use.outputs : use.checkpoints)[share.agent][share.experiment] = share.bytes;
    }
    for (const ExperimentId id : m_experiments.trash().all()) {
        use.trashed[id] = m_experiments.viewOf(id).name;
    }

    return use;
}

} // namespace thresher
