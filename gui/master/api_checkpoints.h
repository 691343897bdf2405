#pragma once

#include "gui/master/model.h"

/// The part of the API that is about checkpoints and the model registry.
namespace thresher::api {

struct Checkpoints {
    /// Oldest first.
    std::vector<Checkpoint> checkpoints;
    THRESHER_FIELDS(Checkpoints, checkpoints)
};

struct FileChunk {
    /// Empty at the end of the file.
    Bytes bytes;
    THRESHER_FIELDS(FileChunk, bytes)
};

struct Models {
    std::vector<Model> models;
    THRESHER_FIELDS(Models, models)
};

struct ListCheckpoints {
    using Reply = Checkpoints;
    ExperimentId experiment{};
    /// Only that trial's.
    std::optional<TrialId> trial;
    THRESHER_FIELDS(ListCheckpoints, experiment, trial)
};

struct GetCheckpoint {
    using Reply = Checkpoint;
    std::string uuid;
    bool allowsDeleted = false;
    THRESHER_FIELDS(GetCheckpoint, uuid, allowsDeleted)
};

struct ReadCheckpoint {
    using Reply = FileChunk;
    std::string uuid;
    std::string path;
    std::int64_t offset = 0;
    /// 0 for a megabyte. An older agent may give more.
    std::int64_t size = 0;
    THRESHER_FIELDS(ReadCheckpoint, uuid, path, offset, size)
};

struct ChangeCheckpoint {
    using Reply = Checkpoint;
    std::string uuid;
    std::optional<bool> isPinned;
    /// Merged into the master's copy of the metadata; null removes a key. The files never change.
    Json metadata;
    THRESHER_FIELDS(ChangeCheckpoint, uuid, isPinned, metadata)
};

/// Refused while anything needs it. Deleting it again succeeds.
struct DeleteCheckpoint {
    using Reply = Checkpoint;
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

    using Reply = Model;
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
