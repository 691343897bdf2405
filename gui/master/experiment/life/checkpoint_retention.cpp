#include "gui/master/experiment/life/checkpoint_retention.h"

#include "gui/master/checkpoints/trial_outputs.h"
#include "searcher/engine/questions.h"

#include <algorithm>
#include <ranges>

namespace thresher {
namespace {

bool isKeptForUser(const Checkpoint& checkpoint) {
    return checkpoint.isPinned || checkpoint.isRegistered || checkpoint.isWarmStartSource;
}

} // namespace

void CheckpointRetention::cleanUp(const std::vector<TrialId>& ids) {
    const auto addConcerned = [&](CheckpointInventory& inventory) {
        for (const TrialId id : ids) {
            addTo(inventory, m_trials.at(id));
            discardReplacedOutputs(id);
        }
    };
    const auto addAll = [&](CheckpointInventory& inventory) {
        for (const auto& [id, trial] : m_trials.all()) {
            addTo(inventory, trial);
        }
    };
    const Doubts doubts = m_experiment.doubts();
    const auto inventory = CheckpointInventory::forCleanUp(m_engine.config(), doubts, addConcerned, addAll);
    for (const std::string& uuid : inventory.expendable(m_engine.config(), doubts)) {
        m_checkpoints.discard(uuid);
    }
    // What is safe in a bucket needs no copy on a server's disk.
    for (const StoredCheckpoint& one : inventory.checkpoints()) {
        const Checkpoint& checkpoint = *m_checkpoints.find(one.uuid);
        if (checkpoint.isInBucket() && !checkpoint.isOnlyInBucket() && !needs(checkpoint) &&
            !checkpoint.isWarmStartSource && !m_checkpoints.isDownloading(one.uuid)) {
            m_checkpoints.dropCopies(one.uuid);
        }
    }
}

void CheckpointRetention::cleanUpAll() {
    const auto ids = std::views::keys(m_trials.all());
    cleanUp(std::vector(ids.begin(), ids.end()));
}

void CheckpointRetention::discardReplacedOutputs(TrialId id) {
    for (const Checkpoint* set : m_checkpoints.outputsOf(id)) {
        if (set->isReplaced && !set->isDeleted() && !m_checkpoints.isDownloading(set->uuid)) {
            m_checkpoints.discard(set->uuid);
        }
    }
}

void CheckpointRetention::onScriptDeletes(const Trial& trial, const DeleteCheckpointRecord& record) {
    const bool mayRankAnew = m_experiment->question || trial.objective.hasRivals || lacksChosenObjective(trial);
    const Checkpoint* checkpoint = m_checkpoints.find(record.uuid);
    if ((record.isReplaced || !mayRankAnew) && checkpoint != nullptr && checkpoint->trial == trial.id &&
        !needs(*checkpoint) && !isKeptForUser(*checkpoint)) {
        m_checkpoints.discard(checkpoint->uuid);
    }
}

CheckpointRanking CheckpointRetention::rank(std::optional<TrialId> only) const {
    CheckpointInventory inventory;
    for (const auto& [id, trial] : m_trials.all()) {
        if (only.value_or(id) == id && !m_experiment->question && !trial.hasWrongArgument) {
            addTo(inventory, trial);
        }
    }
    return inventory.ranking(m_engine.config().searcher);
}

const Checkpoint* CheckpointRetention::startingPoint(TrialId id) const {
    const Checkpoint* checkpoint = m_checkpoints.newest(id);
    if (checkpoint == nullptr) {
        checkpoint = m_checkpoints.find(m_experiment->warmStart);
    }
    return checkpoint != nullptr && !checkpoint->isDeleted() ? checkpoint : nullptr;
}

bool CheckpointRetention::needs(const Checkpoint& checkpoint) const {
    if (checkpoint.uuid == m_experiment->warmStart) {
        return !hasEnded(m_experiment->state);
    }
    const auto found = m_trials.all().find(checkpoint.trial);
    if (found == m_trials.all().end()) {
        return false;
    }
    const Trial& trial = found->second;
    if (!checkpoint.outputs) {
        return isCatchingUp(trial.id) || resumeNeedsOf(trial).includes(checkpoint.uuid);
    }
    const LiveRun* live = m_live.find(trial.id);
    if (live != nullptr && std::ranges::count(std::views::values(live->run.outputs), checkpoint.uuid) > 0) {
        return true;
    }
    return !hasEnded(trial.state) && &checkpoint == outputsToResume(m_checkpoints, trial.id, checkpoint.outputs->host);
}

bool CheckpointRetention::lacksChosenObjective(const Trial& trial) const {
    return m_experiment->hasChosenObjective && !answerStartsOver(m_engine.config().searcher) && !trial.metric();
}

ResumeNeeds CheckpointRetention::resumeNeedsOf(const Trial& trial) const {
    ResumeNeeds needs;
    if (const LiveRun* live = m_live.find(trial.id)) {
        needs.startedFrom = live->run.checkpoint;
    }
    // An agent that has the trial on lease may not have heard that it has ended.
    const bool mayResume = !hasEnded(trial.state) || !m_leases.agentOf(trial.candidate.number).empty();
    if (const Checkpoint* newest = mayResume ? m_checkpoints.newest(trial.id) : nullptr) {
        needs.resumePoint = newest->uuid;
    }
    return needs;
}

bool CheckpointRetention::isCatchingUp(TrialId id) const {
    // What the later runs have started from is not known until their journals are in.
    const LiveRun* live = m_live.find(id);
    return live != nullptr && live->run.hasEndedOffline();
}

void CheckpointRetention::addTo(CheckpointInventory& inventory, const Trial& trial) const {
    const std::vector<const Checkpoint*> all = m_checkpoints.of(trial.id);
    if (all.empty()) {
        return;
    }
    const bool keepsAll = lacksChosenObjective(trial) || isCatchingUp(trial.id);
    std::vector<StoredCheckpoint> stored;
    for (const Checkpoint* one : all) {
        // A damaged checkpoint is kept for what is left of it, and must not push a whole one out of its place. Nor
        // must one of a void run.
        if (one->isDeleted() || one->isDamaged() || trial.isVoid(one->run)) {
            continue;
        }
        // The output folder of a run before the trial started over is among its outputs.
        const bool isEarlierOutput = one->isOutputFolder && one != all.back();
        const bool isNeeded = keepsAll || isEarlierOutput || isKeptForUser(*one) || one->isRecovered ||
                              m_checkpoints.isDownloading(one->uuid);
        stored.push_back({one->uuid, trial.id, one->score, isNeeded, one->nearby, one->steps, one->size()});
    }
    inventory.add({.trial = trial,
                   .rank = trial.rank(m_engine.config().searcher.smallerIsBetter),
                   .isOpen = !hasEnded(trial.state),
                   .isRunning = m_live.contains(trial.id),
                   .bestStep = trial.best ? std::optional(trial.best->step) : std::nullopt,
                   .needs = resumeNeedsOf(trial)},
                  std::move(stored));
}

} // namespace thresher
