#include "agentd/away/lone_checkpoints.h"

#include <algorithm>

namespace thresher::away {

void LoneCheckpoints::onSaved(HeldTrial& trial, const HeldRun& run, const CheckpointRecord& record, bool mayBeKnown) {
    if (trial.deletedCheckpoints.contains(record.uuid) ||
        std::ranges::count(trial.checkpoints, record.uuid, &SavedCheckpoint::uuid) > 0) {
        return;
    }
    // The score may lie before the last validation, or in a part of the journal that only the master has.
    const bool isFirst = m_runsWithCheckpoint.insert(run.id).second;
    const bool mayHaveUnseenScore = run.scoredStep ? run.scoredStep > record.steps : isFirst && !run.isOwn;
    trial.checkpoints.push_back({.uuid = record.uuid,
                                 .steps = record.steps,
                                 .sharedFolder = m_engine.config().sharedFolder,
                                 .score = record.mayBeScored ? run.scoreAt(record.steps) : std::nullopt,
                                 .isKept = mayBeKnown || mayHaveUnseenScore || record.isOutputFolder,
                                 .nearby = std::exchange(trial.track.sinceSave, {}),
                                 .size = sizeOf(record.files),
                                 .mayBeScored = record.mayBeScored,
                                 .isResumable = record.isResumable,
                                 .run = run.id});
    tellBucket(wire::BucketOrder::Kind::Store, record.uuid);
    m_trials.markChanged(trial);
    if (m_cleaner.isDueAfterSave(trial.id, trial.checkpoints.size())) {
        cleanUp(trial);
    }
}

void LoneCheckpoints::onStepCorrected(HeldTrial& trial, const HeldRun& run, const CheckpointStepRecord& record) {
    const auto checkpoint = std::ranges::find(trial.checkpoints, record.uuid, &SavedCheckpoint::uuid);
    if (checkpoint != trial.checkpoints.end()) {
        checkpoint->steps = record.steps;
        checkpoint->mayBeScored = true;
        checkpoint->score = run.scoreAt(record.steps);
        m_trials.markChanged(trial);
    }
}

void LoneCheckpoints::onDamaged(HeldTrial& trial, const std::string& uuid) {
    const auto checkpoint = std::ranges::find(trial.checkpoints, uuid, &SavedCheckpoint::uuid);
    if (checkpoint != trial.checkpoints.end()) {
        checkpoint->isKept = true;
        checkpoint->mayBeScored = false;
        checkpoint->score.reset();
        checkpoint->nearby.reset();
        m_trials.markChanged(trial);
    }
}

void LoneCheckpoints::cleanUp(const HeldTrial& trial) {
    const auto addOne = [&](CheckpointInventory& inventory, TrialId id) { addTo(inventory, m_trials.at(id)); };
    const auto addAll = [&](CheckpointInventory& inventory) {
        for (const auto& [number, other] : m_plan.trials) {
            addTo(inventory, other);
        }
    };
    const RetentionVerdict verdict =
        m_cleaner.judge(m_engine.config(), m_plan.terms.doubts(), {trial.id}, {addOne, addAll});
    for (const StoredCheckpoint& one : verdict.expendable) {
        HeldTrial& owner = m_trials.at(one.trial);
        const auto checkpoint = std::ranges::find(owner.checkpoints, one.uuid, &SavedCheckpoint::uuid);
        m_toDelete.push_back(*checkpoint);
        owner.checkpoints.erase(checkpoint);
        owner.deletedCheckpoints.insert(one.uuid);
        m_trials.markChanged(owner);
    }
}

void LoneCheckpoints::deleteChosen() {
    for (const SavedCheckpoint& checkpoint : std::exchange(m_toDelete, {})) {
        tellBucket(wire::BucketOrder::Kind::Remove, checkpoint.uuid);
        m_machine.files.deleteCheckpoint({checkpoint.uuid, checkpoint.sharedFolder});
    }
}

std::string LoneCheckpoints::bestOf(const HeldTrial& trial) const {
    CheckpointInventory inventory;
    addTo(inventory, trial);
    const std::vector<std::string> best = inventory.ranking(m_engine.config().searcher).ofTrials;
    if (!best.empty()) {
        return best.front();
    }
    return trial.checkpoints.empty() ? "" : trial.checkpoints.back().uuid;
}

void LoneCheckpoints::addTo(CheckpointInventory& inventory, const HeldTrial& trial) const {
    const bool mayResume = trial.isRunning() || trial.candidate.isOpen();
    ResumeNeeds needs;
    if (trial.isRunning()) {
        needs.startedFrom = trial.runs.back().checkpoint;
    }
    if (mayResume && trial.resumePoint() != nullptr) {
        needs.resumePoint = trial.resumePoint()->uuid;
    }
    // An answer has come since the run began, by which only the master can score it.
    const bool keepsAll = trial.objective.predates(m_engine.config().searcher.metric);
    std::vector<StoredCheckpoint> stored;
    stored.reserve(trial.checkpoints.size());
    for (const SavedCheckpoint& one : trial.checkpoints) {
        stored.push_back({one.uuid, trial.id, one.score, keepsAll || one.isKept, one.nearby, one.steps, one.size});
    }
    inventory.add({.trial = trial,
                   .rank = m_trials.rankOf(trial),
                   .isOpen = mayResume,
                   .isRunning = trial.isRunning(),
                   .needs = needs},
                  std::move(stored));
}

void LoneCheckpoints::tellBucket(wire::BucketOrder::Kind kind, const std::string& uuid) {
    if (const std::optional<Bucket>& bucket = m_engine.config().bucket) {
        m_machine.files.queueBucketOrder({kind, uuid, *bucket});
    }
}

} // namespace thresher::away
