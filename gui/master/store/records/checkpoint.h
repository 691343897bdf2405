#pragma once

#include "common/config/bucket.h"
#include "common/wire/records.h"
#include "searcher/engine/scoring.h"

#include <algorithm>
#include <set>

namespace thresher {

/// Also the record of a set of outputs, which lies on agents and travels in the same way.
struct Checkpoint {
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
    std::vector<ManifestEntry> files;
    bool isWarmStartSource = false;
    bool isDeleted = false;
    /// Every agent has confirmed the deletion.
    bool isGone = false;
    /// The agents that have it too, besides `agent`.
    std::vector<std::string> copies;
    /// The agents that may have some of it: a copy under way, or one whose deletion is not yet confirmed.
    std::set<std::string> remnants;
    /// The `shared_fs` folder that it was meant for.
    std::string sharedFolder;
    bool isPinned = false;
    bool isRegistered = false;
    /// Its only copy is not whole. What is left of it is kept, but nothing resumes from it.
    bool isDamaged = false;
    /// It counts as deleted because its server was removed.
    bool wasGivenUp = false;
    /// It was found on an agent after a restore. Its score is lost, so only a user removes it.
    bool isRecovered = false;
    /// The URL that it has, or is to have, in a bucket.
    std::string url;
    bool isInBucket = false;
    /// No agent has it any more. `agent` is then only the one that will remove it from the bucket.
    bool isOnlyInBucket = false;
    bool awaitsRemovalFromBucket = false;
    /// For that removal, once its experiment has gone.
    std::optional<Bucket> orphanIn;
    /// The validations between the checkpoints before and after it.
    std::optional<ValueRange> nearby;
    /// As in CheckpointRecord.
    bool mayBeScored = true;
    bool isResumable = true;
    bool isOutputFolder = false;
    /// For a set of outputs. Its `files` are stored apart, since they may be many.
    std::optional<OutputFacts> outputs;
    /// A later set holds what it held.
    bool isReplaced = false;

    [[nodiscard]] std::vector<std::string> holders() const {
        if (isOnlyInBucket) {
            return {};
        }
        std::vector<std::string> all{agent};
        all.insert(all.end(), copies.begin(), copies.end());
        return all;
    }
    [[nodiscard]] bool isOn(const std::string& name) const {
        return !isOnlyInBucket && (name == agent || std::ranges::count(copies, name) > 0);
    }
    [[nodiscard]] std::int64_t size() const { return outputs ? outputs->size : sizeOf(files); }

    /// Equal outputs are stored once on the disk where they were made.
    [[nodiscard]] std::int64_t bytesOn(const std::string& name) const {
        return outputs && name == agent ? outputs->storedBytes : size();
    }
    THRESHER_FIELDS(Checkpoint, uuid, experiment, trial, run, agent, time, steps, score, metadata, files,
                    isWarmStartSource, isDeleted, isGone, copies, remnants, sharedFolder, isPinned, isRegistered,
                    isDamaged, wasGivenUp, isRecovered, url, isInBucket, isOnlyInBucket, awaitsRemovalFromBucket,
                    orphanIn, nearby, mayBeScored, isResumable, isOutputFolder, outputs, isReplaced)
};

} // namespace thresher
