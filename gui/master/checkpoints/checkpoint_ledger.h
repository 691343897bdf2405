#pragma once

#include "gui/master/store/records/checkpoint.h"
#include "gui/master/store/records/experiment.h"
#include "gui/master/store/records/run.h"
#include "gui/master/store/surroundings.h"
#include "searcher/engine/validations.h"

namespace thresher {

/// Every checkpoint and set of outputs that the master knows, and where it lies. A deleted one keeps its record.
class CheckpointLedger {
public:
    explicit CheckpointLedger(Surroundings& surroundings);

    /// To be called before any of that experiment's checkpoints is added.
    void setBucket(ExperimentId experiment, const Bucket& bucket) { m_buckets[experiment] = bucket; }
    /// Null if the checkpoint has no bucket.
    [[nodiscard]] const Bucket* bucketOf(const Checkpoint& checkpoint) const;
    /// Takes the result of an upload or a removal.
    void onBucketResult(const wire::BucketResult& result);
    /// The bucket's copy is not whole.
    void markDamagedInBucket(const std::string& uuid);
    /// Deletes the agents' copies of a checkpoint that is in its bucket.
    void dropCopies(const std::string& uuid);

    void add(Checkpoint checkpoint);
    /// Applies a validation to the trial's checkpoints, as `scoreCheckpoints` says.
    void score(const Run& run, const Validation& validation, ScoreTrack& track);
    /// Clears the scores of all the trial's checkpoints. Void ones are never scored or resumed from again.
    void forgetScores(TrialId trial, bool areVoid);
    void setStep(const std::string& uuid, std::int64_t steps, std::optional<double> score);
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

    [[nodiscard]] const Checkpoint* find(const std::string& uuid) const;
    /// Refuses a checkpoint that is unknown or deleted.
    [[nodiscard]] const Checkpoint& stored(const std::string& uuid) const;
    /// Oldest first, deleted ones included.
    [[nodiscard]] std::vector<const Checkpoint*> of(TrialId trial) const;
    /// The same for its sets of outputs.
    [[nodiscard]] std::vector<const Checkpoint*> outputsOf(TrialId trial) const;

    /// The files of a set of outputs are read from the store.
    [[nodiscard]] std::vector<ManifestEntry> filesOf(const Checkpoint& checkpoint) const;

    /// The trial's newest whole checkpoint, whether or not a run can go on from that.
    [[nodiscard]] const Checkpoint* latest(TrialId trial) const;

    /// Where the trial would resume; null if it has nothing stored that is whole.
    [[nodiscard]] const Checkpoint* newest(TrialId trial) const;
    /// The UUIDs of what the agent holds outside `shared_fs`.
    [[nodiscard]] std::vector<std::string> storedOn(const std::string& agent) const;
    /// The checkpoints that are on that agent and nowhere else.
    [[nodiscard]] std::vector<const Checkpoint*> onlyOn(const std::string& agent) const;
    [[nodiscard]] bool hasAnyOn(const std::string& agent) const { return !onlyOn(agent).empty(); }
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
    /// That agent has deleted its files. With no agent named, all of them have.
    void onDeleted(const std::string& uuid, const std::string& agent = {});
    /// Asks again for the deletions that the agent has not confirmed.
    void onConnected(const std::string& agent);
    /// The agent's checkpoints are out of reach from now on, but for those in `shared_fs` or a bucket, which pass to
    /// `heir`.
    void onAgentRemoved(const std::string& agent, const std::string& heir = localAgentName);

private:
    void change(const std::string& uuid, const std::function<void(Checkpoint&)>& edit);
    void index(const Checkpoint& checkpoint);
    /// Asks the checkpoint's agent for the upload or the removal that is outstanding.
    void orderBucketWork(const Checkpoint& checkpoint);
    void settleDeletion(const std::string& uuid);
    void save(const Checkpoint& checkpoint);
    /// Files that a deleted set shares with another stay on the disk, and count as the other's from then on.
    void transferStoredBytes(const Checkpoint& set);
    using ByTrial = std::map<TrialId, std::vector<std::string>>;
    [[nodiscard]] std::vector<const Checkpoint*> listed(const ByTrial& index, TrialId trial) const;

    Surroundings& m_surroundings;
    std::map<std::string, Checkpoint> m_checkpoints;
    ByTrial m_byTrial;
    ByTrial m_outputsByTrial;
    /// A cache, which any change empties.
    mutable std::map<std::string, Usage> m_usage;
    std::map<std::string, Millis> m_downloads;
    std::map<ExperimentId, Bucket> m_buckets;
};

} // namespace thresher
