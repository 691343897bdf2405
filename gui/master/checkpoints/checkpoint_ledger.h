#pragma once

#include "gui/master/checkpoints/checkpoint_cache.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/validations.h"

namespace thresher {

/// Every checkpoint and set of outputs that the master knows, and where it lies. A deleted one keeps its record.
/// Records are read when they are asked for, and pointers to them last until `releaseUnused`.
class CheckpointLedger {
public:
    explicit CheckpointLedger(Surroundings& surroundings);

    /// To be called between rounds.
    void releaseUnused();

    /// Null if the checkpoint has no bucket, or its experiment's record is damaged.
    [[nodiscard]] const Bucket* bucketOf(const Checkpoint& checkpoint) const;
    /// Takes the result of an upload or a removal.
    void onBucketResult(const wire::BucketResult& result);
    /// The bucket's copy is not whole.
    void markDamagedInBucket(const std::string& uuid);
    /// Deletes the agents' copies of a checkpoint that is in its bucket.
    void dropCopies(const std::string& uuid);

    void add(const Checkpoint& checkpoint, const std::vector<ManifestEntry>& files);
    /// Applies a validation to the trial's checkpoints, as `scoreCheckpoints` says.
    void score(const Run& run, const Validation& validation, ScoreTrack& track);
    /// Clears the scores of all the trial's checkpoints. Void ones are never scored or resumed from again.
    void forgetScores(TrialId trial, bool areVoid);
    void setStep(const std::string& uuid, std::int64_t steps, std::optional<double> score);
    void stopResumingFrom(const std::string& uuid);
    void markWarmStartSource(const std::string& uuid);
    void setPinned(const std::string& uuid, bool isPinned);
    void setRegistered(const std::string& uuid, bool isRegistered);
    void setMetadata(const std::string& uuid, std::string metadata);
    /// A copy to that agent has begun (`addRemnant`), or is complete (`addCopy`).
    void addRemnant(const std::string& uuid, const std::string& agent);
    void addCopy(const std::string& uuid, const std::string& agent);
    /// Drops that copy, or marks the checkpoint if it has no other.
    void markDamaged(const std::string& uuid, const std::string& agent);
    /// The same for a copy that is known to be gone.
    void markMissing(const std::string& uuid, const std::string& agent);
    /// Shields the checkpoint from clean-up for a while.
    void markDownloading(const std::string& uuid);

    /// Null if it is unknown, or its record is damaged.
    [[nodiscard]] const Checkpoint* find(const std::string& uuid) const { return m_cache.find(uuid); }
    /// Refuses a checkpoint that is unknown or deleted.
    [[nodiscard]] const Checkpoint& stored(const std::string& uuid) const;
    /// The trial's stored checkpoints, or the newest `most` of them, oldest first.
    [[nodiscard]] std::vector<const Checkpoint*> of(TrialId trial, std::size_t most = SIZE_MAX) const;
    [[nodiscard]] std::size_t countOf(TrialId trial) const { return m_cache.of(trial).checkpoints.size(); }
    /// Its stored sets of outputs, oldest first.
    [[nodiscard]] std::vector<const Checkpoint*> outputsOf(TrialId trial) const { return m_cache.of(trial).outputs; }
    /// The same for media, which are read anew each time.
    [[nodiscard]] std::vector<const Checkpoint*> mediaOf(TrialId trial) const;
    /// All checkpoints that it has ever saved, oldest first.
    [[nodiscard]] std::vector<const Checkpoint*> historyOf(TrialId trial) const;

    /// Read from the store. Empty for a deleted checkpoint, and for a damaged list, which is logged.
    [[nodiscard]] std::vector<ManifestEntry> filesOf(const Checkpoint& checkpoint) const;

    /// The trial's newest whole checkpoint, whether or not a run can go on from that.
    [[nodiscard]] const Checkpoint* latest(TrialId trial) const;
    /// Where the trial would resume; null if it has nothing stored that is whole.
    [[nodiscard]] const Checkpoint* newest(TrialId trial) const;
    /// Both may have been deleted or damaged since.
    [[nodiscard]] const Checkpoint* lastSaved(TrialId trial) const { return m_cache.lastSavedBy(trial); }
    [[nodiscard]] const Checkpoint* lastResumable(TrialId trial) const;

    /// The UUIDs of what the agent holds outside `shared_fs`.
    [[nodiscard]] std::vector<std::string> storedOn(const std::string& agent) const { return m_rows.storedOn(agent); }
    /// The checkpoints that are on that agent and nowhere else.
    [[nodiscard]] std::vector<const Checkpoint*> onlyOn(const std::string& agent) const {
        return m_cache.findEach(m_rows.onlyOn(agent));
    }
    [[nodiscard]] bool hasAnyOn(const std::string& agent) const { return m_rows.hasAnyOnlyOn(agent); }
    [[nodiscard]] std::vector<CheckpointRows::Share> shares() const { return m_rows.shares(); }

    struct Usage {
        std::int64_t bytes = 0;
        /// What takes the most, in words.
        Message largest;
    };

    /// The room that the agent's checkpoints and outputs take outside `shared_fs`.
    [[nodiscard]] const Usage& usageOn(const std::string& agent) const;
    [[nodiscard]] bool isDownloading(const std::string& uuid) const { return m_downloads.contains(uuid); }
    /// The checkpoints whose downloads have ended since the last call.
    std::vector<const Checkpoint*> takeFinishedDownloads();

    void discard(const std::string& uuid);
    /// Discards a deleted trial's checkpoints. Their records last only until the agent has removed the files.
    void forget(TrialId trial);
    /// That agent has deleted its files.
    void onDeleted(const std::string& uuid, const std::string& agent);
    /// Asks again for the deletions that the agent has not confirmed.
    void onConnected(const std::string& agent);
    /// In a new epoch: notes that the agent is to claim the shared folders and buckets that hold its checkpoints.
    void noteClaimsOf(const std::string& agent);
    /// The agent's checkpoints are out of reach from now on, but for those in `shared_fs` or a bucket, which pass to
    /// `heir`.
    void onAgentRemoved(const std::string& agent, const std::string& heir = localAgentName);

private:
    void change(const std::string& uuid, const std::function<void(Checkpoint&)>& edit);
    /// The checkpoints that a validation at that step can tell of, and their neighbours, oldest first.
    std::vector<Checkpoint*> concernedBy(const Run& run, std::int64_t step);
    /// Asks the checkpoint's agent for the upload or the removal that is outstanding.
    void orderBucketWork(const Checkpoint& checkpoint);
    /// The URL of its bucket, or else its `shared_fs` folder, if it has either.
    [[nodiscard]] std::string storeOf(const Checkpoint& checkpoint) const;
    void orderClaim(const Checkpoint& checkpoint);
    void settleDeletion(const Checkpoint& checkpoint);
    void save(const Checkpoint& checkpoint);
    void remove(const std::string& uuid);
    /// Files that a deleted set shares with another stay on the disk, and count as the other's from then on.
    void transferStoredBytes(const Checkpoint& set);

    Surroundings& m_surroundings;
    CheckpointRows m_rows;
    mutable CheckpointCache m_cache;
    Millis m_lastRelease = 0;
    /// A cache, which any change empties.
    mutable std::map<std::string, Usage> m_usage;
    /// A cache of what the experiments' configs say.
    mutable std::map<ExperimentId, std::optional<Bucket>> m_buckets;
    std::map<std::string, Millis> m_downloads;
};

} // namespace thresher
