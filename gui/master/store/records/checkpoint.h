#pragma once

#include "common/config/bucket.h"
#include "common/wire/records.h"
#include "searcher/engine/scoring.h"

#include <algorithm>
#include <set>

namespace thresher {

/// Also the record of a set of outputs, which lies on agents and travels in the same way.
struct Checkpoint {
    enum class Life : std::uint8_t {
        Stored,
        /// The files are being removed, or have been. The record stays as long as its trial does.
        Deleted,
        /// Counts as deleted, because the server with its only copy was removed.
        GivenUp,
    };
    /// Apart from its Life, since a deleted checkpoint still shows whether it was damaged.
    enum class Condition : std::uint8_t {
        Whole,
        /// The only copy is not whole. What is left is kept, but nothing resumes from it.
        Damaged,
    };
    enum class BucketState : std::uint8_t {
        /// If there is a `url`, a stored checkpoint is waiting for its upload.
        Absent,
        /// Besides the copies on agents.
        Copy,
        /// No agent has a copy any more. `agent` is then only the one that will remove it from the bucket.
        OnlyCopy,
        /// The checkpoint is deleted, and some of it may still be in the bucket.
        AwaitsRemoval,
    };

    std::string uuid;
    ExperimentId experiment{};
    TrialId trial{};
    RunId run;
    std::string agent;
    Millis time = 0;
    std::int64_t steps = 0;
    /// The searcher's metric, as these very weights had it.
    std::optional<double> score;
    std::string metadata;
    /// The size of its files. Their list is stored apart, since they may be many.
    std::int64_t fileBytes = 0;
    bool isWarmStartSource = false;
    Life life = Life::Stored;
    Condition condition = Condition::Whole;
    /// The agents that have a copy, besides `agent`.
    std::vector<std::string> copies;
    /// The agents that may have some of its files: a copy under way, or one whose deletion is not yet confirmed.
    std::set<std::string> remnants;
    /// The `shared_fs` folder that it was meant for.
    std::string sharedFolder;
    bool isPinned = false;
    bool isRegistered = false;
    /// Found on an agent after a restore. The score is lost, so only a user removes it.
    bool isRecovered = false;
    /// The URL that it has, or is to have, in a bucket.
    std::string url;
    BucketState bucketState = BucketState::Absent;
    /// The bucket to remove it from, once its experiment has gone.
    std::optional<Bucket> orphanIn;
    /// The validations between the checkpoints before and after it.
    std::optional<ValueRange> nearby;
    /// As in CheckpointRecord.
    bool mayBeScored = true;
    bool isResumable = true;
    bool isOutputFolder = false;
    /// For a set of outputs.
    std::optional<OutputFacts> outputs;
    /// A later set of outputs holds what this one held.
    bool isReplaced = false;
    /// `agent` has yet to claim its shared folder or bucket for this epoch. One checkpoint stands for all that lie
    /// there.
    bool awaitsClaim = false;

    [[nodiscard]] bool isOfMedia() const { return outputs && !outputs->media.empty(); }
    [[nodiscard]] bool isDeleted() const { return life != Life::Stored; }
    [[nodiscard]] bool isDamaged() const { return condition == Condition::Damaged; }
    [[nodiscard]] bool isInBucket() const { return bucketState == BucketState::Copy || isOnlyInBucket(); }
    [[nodiscard]] bool isOnlyInBucket() const { return bucketState == BucketState::OnlyCopy; }
    [[nodiscard]] bool awaitsRemovalFromBucket() const { return bucketState == BucketState::AwaitsRemoval; }
    /// Whether every agent, and the bucket, has confirmed its deletion.
    [[nodiscard]] bool isGone() const { return isDeleted() && remnants.empty() && !awaitsRemovalFromBucket(); }
    /// Whether its record remembers no more work.
    [[nodiscard]] bool isSettled() const { return isGone() && !awaitsClaim; }
    /// Whether `agent` has yet to upload it, or to remove it from the bucket.
    [[nodiscard]] bool awaitsBucket() const {
        return !url.empty() && (isDeleted() ? awaitsRemovalFromBucket() : !isInBucket());
    }
    /// Whether its `remnants` are to be deleted now.
    [[nodiscard]] bool isToLeaveAgents() const { return isDeleted() || isOnlyInBucket(); }

    [[nodiscard]] std::vector<std::string> holders() const;
    [[nodiscard]] bool hasOtherCopy() const { return !copies.empty() || isInBucket(); }
    [[nodiscard]] bool isOn(const std::string& name) const {
        return !isOnlyInBucket() && (name == agent || std::ranges::count(copies, name) > 0);
    }
    [[nodiscard]] std::int64_t size() const { return outputs ? outputs->size : fileBytes; }
    /// Equal outputs are stored once on the disk where they were made.
    [[nodiscard]] std::int64_t bytesOn(const std::string& name) const {
        return outputs && name == agent ? outputs->storedBytes : size();
    }

    /// The three states as the database has them.
    struct Flags {
        bool isDeleted = false;
        bool isGone = false;
        bool isDamaged = false;
        bool wasGivenUp = false;
        bool isInBucket = false;
        bool isOnlyInBucket = false;
        bool awaitsRemovalFromBucket = false;
        THRESHER_FIELDS(Flags, isDeleted, isGone, isDamaged, wasGivenUp, isInBucket, isOnlyInBucket,
                        awaitsRemovalFromBucket)
    };
    [[nodiscard]] Flags flags() const;
    void setFlags(const Flags& stored);

    THRESHER_FIELDS_AND_FLAGS(Checkpoint, uuid, experiment, trial, run, agent, time, steps, score, metadata, fileBytes,
                              isWarmStartSource, copies, remnants, sharedFolder, isPinned, isRegistered, isRecovered,
                              url, orphanIn, nearby, mayBeScored, isResumable, isOutputFolder, outputs, isReplaced,
                              awaitsClaim)
};

} // namespace thresher
