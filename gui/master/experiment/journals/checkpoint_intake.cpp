#include "gui/master/experiment/journals/checkpoint_intake.h"

#include <algorithm>

namespace thresher {

void CheckpointIntake::onSaved(Trial& trial, const Run& run, const CheckpointRecord& record) {
    Checkpoint checkpoint = checkpointOf(record, run.id, run.agent);
    m_demands.onCheckpointSaved(run.agent, checkpoint.size());
    checkpoint.score = record.mayBeScored ? m_scores.scoreAt(run, record.steps) : std::nullopt;
    checkpoint.isResumable = checkpoint.isResumable && !trial.hasWrongArgument;
    checkpoint.nearby = std::exchange(trial.track.sinceSave, {});
    m_checkpoints.add(checkpoint, record.files);
    if (trial.deletedOffline.erase(record.uuid) > 0) {
        m_checkpoints.discard(record.uuid);
    }
    m_trials.reindex(trial);
    m_retention.cleanUpAfter(checkpoint);
}

void CheckpointIntake::onSavedByVoidRun(const Run& run, const CheckpointRecord& record) {
    Checkpoint checkpoint = checkpointOf(record, run.id, run.agent);
    checkpoint.mayBeScored = checkpoint.isResumable = false;
    m_checkpoints.add(checkpoint, record.files);
}

void CheckpointIntake::onStepCorrected(const Run& run, const CheckpointStepRecord& record) {
    if (const Checkpoint* checkpoint = m_checkpoints.find(record.uuid);
        checkpoint != nullptr && checkpoint->trial == run.id.trial) {
        m_checkpoints.setStep(record.uuid, record.steps, m_scores.scoreAt(run, record.steps));
    }
}

bool CheckpointIntake::onDamaged(const Run& run, const DamagedCheckpointRecord& record) {
    const Checkpoint* checkpoint = m_checkpoints.find(record.uuid);
    if (checkpoint == nullptr || checkpoint->isDeleted() || !(record.isShared || checkpoint->isOn(run.agent))) {
        return false;
    }
    // In `shared_fs`, all holders have the same files.
    for (const std::string& holder : record.isShared ? checkpoint->holders() : std::vector{run.agent}) {
        m_checkpoints.markDamaged(record.uuid, holder);
    }
    return true;
}

void CheckpointIntake::onOutputs(const RunId& run, const std::string& agent, const OutputsRecord& record) {
    m_checkpoints.add({.uuid = record.uuid,
                       .experiment = m_experiment->id,
                       .trial = run.trial,
                       .run = run,
                       .agent = agent,
                       .time = record.time,
                       .metadata = "{}",
                       .outputs = record.facts},
                      record.files);
    if (record.facts.media.empty()) {
        m_demands.onOutputsStored(record.facts.storedBytes);
        m_retention.cleanUp(run.trial);
    }
}

void CheckpointIntake::recover(const std::string& agent, const away::FoundCheckpoint& found) {
    Trial& trial = m_trials.at(found.run.trial);
    // The trial's next run must not take the name of one that the workspace has forgotten.
    trial.grant = std::max(trial.grant, found.run.grant);
    trial.attempts = std::max(trial.attempts, found.run.attempt);
    const CheckpointRecord& record = found.record;
    trial.steps = std::max(trial.steps, record.isResumable ? record.steps : 0);
    if (found.outputs) {
        onOutputs(found.run, agent, {record.uuid, record.time, *found.outputs, record.files});
    } else {
        Checkpoint checkpoint = checkpointOf(record, found.run, agent);
        checkpoint.isRecovered = true;
        m_checkpoints.add(checkpoint, record.files);
    }
    m_trialLife.refresh(trial);
}

Checkpoint CheckpointIntake::checkpointOf(const CheckpointRecord& record, const RunId& run,
                                          const std::string& agent) const {
    const std::optional<Bucket>& bucket = m_engine.config().bucket;
    return {.uuid = record.uuid,
            .experiment = m_experiment->id,
            .trial = run.trial,
            .run = run,
            .agent = agent,
            .time = record.time,
            .steps = record.steps,
            .metadata = record.metadata,
            .fileBytes = sizeOf(record.files),
            .sharedFolder = m_engine.config().sharedFolder,
            .url = bucket ? bucket->url() + record.uuid : "",
            .mayBeScored = record.mayBeScored,
            .isResumable = record.isResumable,
            .isOutputFolder = record.isOutputFolder};
}

} // namespace thresher
