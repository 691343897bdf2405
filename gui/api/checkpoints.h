#pragma once

#include "common/wire/records.h"
#include "gui/api/values.h"
#include "searcher/engine/retention.h"

#include <algorithm>
#include <set>

/// The part of the API that is about checkpoints, outputs and the model registry.
namespace thresher::api {

struct CheckpointView {
    std::string uuid;
    ExperimentId experiment{};
    TrialId trial{};
    RunId run;
    /// The first of the agents that have the checkpoint.
    std::string agent;
    Millis time = 0;
    std::int64_t steps = 0;
    /// The searcher's metric, as these very weights had it.
    std::optional<double> score;
    std::string metadata;
    /// Empty in a list, and for a deleted checkpoint.
    std::vector<ManifestEntry> files;
    std::int64_t totalSize = 0;
    bool isDeleted = false;
    /// The agents that have it too, besides `agent`.
    std::vector<std::string> copies;
    bool isPinned = false;
    bool isRegistered = false;
    /// Its only copy is not whole. What is left of it is kept, but nothing resumes from it.
    bool isDamaged = false;
    /// The URL that it has, or is to have, in a bucket.
    std::string url;
    bool isInBucket = false;
    /// No agent has it any more, not even `agent`.
    bool isOnlyInBucket = false;

    [[nodiscard]] std::vector<std::string> holders() const { return holdersOf(agent, copies, isOnlyInBucket); }
    /// Of `files`, among which a download may have chosen, or else of all.
    [[nodiscard]] std::int64_t size() const { return files.empty() ? totalSize : sizeOf(files); }

    /// The name of this reply on the wire.
    using Checkpoint = CheckpointView;
    THRESHER_FIELDS(Checkpoint, uuid, experiment, trial, run, agent, time, steps, score, metadata, files, isDeleted,
                    copies, isPinned, isRegistered, isDamaged, url, isInBucket, isOnlyInBucket, totalSize)
};

struct Checkpoints {
    /// Oldest first.
    std::vector<CheckpointView> checkpoints;
    CheckpointRanking ranking;

    [[nodiscard]] const CheckpointView& named(const std::string& uuid) const {
        return *std::ranges::find(checkpoints, uuid, &CheckpointView::uuid);
    }

    /// That trial's best checkpoint; null if it has none.
    [[nodiscard]] const CheckpointView* bestOf(std::optional<TrialId> trial) const {
        const std::set<std::string> picks(ranking.ofTrials.begin(), ranking.ofTrials.end());
        const auto found = std::ranges::find_if(
            checkpoints, [&](const CheckpointView& one) { return one.trial == trial && picks.contains(one.uuid); });
        return found == checkpoints.end() ? nullptr : &*found;
    }

    THRESHER_FIELDS(Checkpoints, checkpoints, ranking)
};

struct OutputFile {
    /// As users see it, and as a download names it.
    std::string path;
    RunId run;
    /// What to ask ReadCheckpoint for.
    std::string uuid;
    ManifestEntry stored;
    /// The file lies in the checkpoint that `{{output_dir}}` has become, and lasts as long as that.
    bool isInCheckpoint = false;
    THRESHER_FIELDS(OutputFile, path, run, uuid, stored, isInCheckpoint)
};

struct Outputs {
    /// By path.
    std::vector<OutputFile> files;
    THRESHER_FIELDS(Outputs, files)
};

struct OutputsDeleted {
    std::int64_t count = 0;
    std::int64_t size = 0;
    THRESHER_FIELDS(OutputsDeleted, count, size)
};

/// The outputs of all of a trial's runs. Where they differ, the newest has the plain path.
struct ListOutputs {
    using Reply = Outputs;
    TrialId trial{};
    /// Only those of that attempt.
    std::optional<int> attempt;
    THRESHER_FIELDS(ListOutputs, trial, attempt)
};

struct DeleteOutputs {
    using Reply = OutputsDeleted;
    ExperimentId experiment{};
    /// Only that trial's, and only those of that attempt.
    std::optional<TrialId> trial;
    std::optional<int> attempt;
    /// Even those that a trial would resume with.
    bool isForced = false;
    /// Their media instead.
    bool isOfMedia = false;
    THRESHER_FIELDS(DeleteOutputs, experiment, trial, attempt, isForced, isOfMedia)
};

struct FileChunk {
    /// Empty at the end of the file.
    Bytes bytes;
    THRESHER_FIELDS(FileChunk, bytes)
};

struct ModelVersionView {
    std::int64_t number = 0;
    std::string checkpoint;
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    THRESHER_FIELDS(ModelVersionView, number, checkpoint, name, labels, notes, created)
};

/// An entry of the registry: a name for a line of checkpoints, which clean-up leaves alone.
struct ModelView {
    std::string name;
    std::vector<std::string> labels;
    std::string notes;
    Millis created = 0;
    std::vector<ModelVersionView> versions;
    /// Of the version that was registered last, which may have been deleted since.
    std::int64_t lastNumber = 0;

    /// The name of this reply on the wire.
    using Model = ModelView;
    THRESHER_FIELDS(Model, name, labels, notes, created, versions, lastNumber)
};

struct Models {
    std::vector<ModelView> models;
    THRESHER_FIELDS(Models, models)
};

struct ListCheckpoints {
    using Reply = Checkpoints;
    ExperimentId experiment{};
    /// Only that trial's.
    std::optional<TrialId> trial;
    bool skipsDeleted = false;
    THRESHER_FIELDS(ListCheckpoints, experiment, trial, skipsDeleted)
};

/// Gives the checkpoints with their files, in this order and with no ranking. The reply ends where it would grow large.
struct GetCheckpoints {
    using Reply = Checkpoints;
    std::vector<std::string> uuids;
    THRESHER_FIELDS(GetCheckpoints, uuids)
};

struct GetCheckpoint {
    using Reply = CheckpointView;
    std::string uuid;
    bool allowsDeleted = false;
    THRESHER_FIELDS(GetCheckpoint, uuid, allowsDeleted)
};

struct ReadCheckpoint {
    using Reply = FileChunk;
    std::string uuid;
    std::string path;
    std::int64_t offset = 0;
    /// 0 for a megabyte.
    std::int64_t size = 0;
    THRESHER_FIELDS(ReadCheckpoint, uuid, path, offset, size)
};

/// Has the agent that downloads come from read its copy. A damaged copy is given up, or marks the checkpoint if it is
/// the last.
struct VerifyCheckpoint {
    using Reply = CheckpointView;
    std::string uuid;
    THRESHER_FIELDS(VerifyCheckpoint, uuid)
};

struct ChangeCheckpoint {
    using Reply = CheckpointView;
    std::string uuid;
    std::optional<bool> isPinned;
    /// Merged into the master's copy of the metadata; null removes a key. The files never change.
    Json metadata;
    THRESHER_FIELDS(ChangeCheckpoint, uuid, isPinned, metadata)
};

/// Refused while anything needs the checkpoint. Deleting it again succeeds.
struct DeleteCheckpoint {
    using Reply = CheckpointView;
    std::string uuid;
    /// Even if a trial that does not run now would start from it.
    bool isForced = false;
    THRESHER_FIELDS(DeleteCheckpoint, uuid, isForced)
};

struct ListModels {
    using Reply = Models;
    THRESHER_NO_FIELDS(ListModels)
};

struct ChangeModel {
    enum class Kind : std::uint8_t {
        Get,
        Create,
        /// Adds `checkpoint` as the next version, and makes the model if it is new.
        Register,
        Edit,
        Delete,
    };
    friend constexpr auto enumNames(Kind /*kind*/) { return std::array{"get", "create", "register", "edit", "delete"}; }

    using Reply = ModelView;
    Kind kind = Kind::Get;
    std::string model;
    /// With this, Edit and Delete concern that version alone.
    std::optional<std::int64_t> version;
    std::string checkpoint;
    std::optional<std::string> name;
    std::optional<std::string> notes;
    std::vector<std::string> addedLabels;
    std::vector<std::string> removedLabels;
    THRESHER_FIELDS(ChangeModel, kind, model, version, checkpoint, name, notes, addedLabels, removedLabels)
};

} // namespace thresher::api
