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
    const Doubts doubts = m_experiment.doubts();
    for (const TrialId id : ids) {
        if (!doubts.hasQuestion) {
            discardReplacedOutputs(id);
        }
    }
    const CheckpointCleaner::Source source{
        .addTrial = [&](CheckpointInventory& inventory, TrialId id) { addTo(inventory, m_trials.at(id)); },
        .addAllTrials =
            [&](CheckpointInventory& inventory) {
                for (const auto& [id, trial] : m_trials.all()) {
                    addTo(inventory, trial);
                }
            },
        .bestTrials =
            [&](std::int64_t count) {
                std::vector<TrialId> best;
                std::ranges::copy(m_trials.index().ranking() | std::views::take(count) | std::views::values,
                                  std::back_inserter(best));
                return best;
            }};
    const RetentionVerdict verdict = m_cleaner.judge(m_engine.config(), doubts, {ids.begin(), ids.end()}, source);
    for (const StoredCheckpoint& one : verdict.expendable) {
        m_checkpoints.discard(one.uuid);
    }
    for (const StoredCheckpoint& one : verdict.kept) {
        dropSpareCopies(*m_checkpoints.find(one.uuid));
    }
}

void CheckpointRetention::cleanUpAfter(const Checkpoint& checkpoint) {
    if (m_cleaner.isDueAfterSave(checkpoint.trial, m_checkpoints.countOf(checkpoint.trial))) {
        cleanUp(checkpoint.trial);
        return;
    }
    dropSpareCopies(checkpoint);
    // The one before the newest was the resume point until now.
    for (const Checkpoint* recent : m_checkpoints.of(checkpoint.trial, 2)) {
        dropSpareCopies(*recent);
    }
}

void CheckpointRetention::dropSpareCopies(const Checkpoint& checkpoint) {
    if (checkpoint.isInBucket() && !checkpoint.isOnlyInBucket() && !needs(checkpoint) &&
        !checkpoint.isWarmStartSource && !m_checkpoints.isDownloading(checkpoint.uuid)) {
        m_checkpoints.dropCopies(checkpoint.uuid);
    }
}

void CheckpointRetention::cleanUpAll() {
    const auto ids = std::views::keys(m_trials.all());
    cleanUp(std::vector(ids.begin(), ids.end()));
}

void CheckpointRetention::discardReplacedOutputs(TrialId id) {
    for (const Checkpoint* set : m_checkpoints.outputsOf(id)) {
        if (set->isReplaced && !m_checkpoints.isDownloading(set->uuid)) {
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

const Checkpoint* CheckpointRetention::bestOf(TrialId id) const {
    const std::vector<std::string> best = rank(id).ofTrials;
    return best.empty() ? m_checkpoints.latest(id) : m_checkpoints.find(best.front());
}

std::vector<const Checkpoint*> CheckpointRetention::inherited() const {
    std::vector<const Checkpoint*> sets;
    for (const std::string& uuid : m_experiment->inheritance.value_or(Inheritance{}).all()) {
        if (const Checkpoint* set = m_checkpoints.find(uuid); set != nullptr && !set->isDeleted()) {
            sets.push_back(set);
        }
    }
    return sets;
}

bool CheckpointRetention::isInheritanceOn(const std::string& agent) const {
    return std::ranges::all_of(inherited(), [&](const Checkpoint* set) { return set->isOn(agent); });
}

bool CheckpointRetention::needs(const Checkpoint& checkpoint) const {
    if (checkpoint.uuid == m_experiment->warmStart || std::ranges::count(inherited(), &checkpoint) > 0) {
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
    // A test's report names the files of the checkpoint that it has resumed from.
    const bool isTestAtRest = m_experiment->isTest && !m_live.contains(trial.id);
    const bool keepsAll = lacksChosenObjective(trial) || isCatchingUp(trial.id) || isTestAtRest || trial.isStandIn;
    std::vector<StoredCheckpoint> stored;
    for (const Checkpoint* one : all) {
        // A damaged checkpoint is kept for what is left of it, and must not push a whole one out of its place. Nor
        // must one of a void run.
        if (one->isDamaged() || trial.isVoid(one->run)) {
            continue;
        }
        // The output folder of a run before the trial started over is among its outputs.
        const bool isEarlierOutput = one->isOutputFolder && one != m_checkpoints.lastSaved(trial.id);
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
