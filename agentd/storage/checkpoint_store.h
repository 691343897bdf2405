#pragma once

#include "common/os/files.h"
#include "common/wire/file_fault.h"
#include "common/wire/records.h"

#include <stop_token>

namespace thresher {

/// A checkpoint is not in its store, or not whole.
class BadCheckpoint : public FileFailure {
public:
    using FileFailure::FileFailure;
};

/// Checkpoints on the agent's disk. One exists once it is complete: written aside, synced, and renamed to `<uuid>/`,
/// with `<uuid>.manifest.json` beside it.
class CheckpointStore {
public:
    /// In a folder that several agents share, each `writer` keeps its unfinished checkpoints apart.
    explicit CheckpointStore(fs::path root, std::string writer = {})
        : m_root(std::move(root)), m_writer(std::move(writer)) {}

    /// The store in `sharedFolder` if the checkpoint is there, and else the one in `own`.
    static CheckpointStore holding(const std::string& uuid, const std::string& sharedFolder, const fs::path& own);
    /// Empty unless the checkpoint may lie in `sharedFolder`, and that cannot be seen now.
    static Message absentShare(const std::string& uuid, const std::string& sharedFolder, const fs::path& own);

    static std::string manifestName(const std::string& uuid);

    [[nodiscard]] const fs::path& root() const { return m_root; }
    [[nodiscard]] const std::string& writer() const { return m_writer; }
    /// Makes its folders. Throws if it cannot be written to.
    void prepare() const;
    /// False where its folders are not to be seen, as on a share that is not mounted.
    [[nodiscard]] bool isPrepared() const;
    [[nodiscard]] bool has(const std::string& uuid) const;

    /// Makes an empty folder for the run to write into.
    [[nodiscard]] fs::path begin(const RunId& run, const std::string& uuid) const;
    /// Hashes, syncs and renames. A link to a file becomes a copy of it, since its target will not last.
    /// `origin` goes into the manifest, for a master that has lost its record.
    [[nodiscard]] std::vector<ManifestEntry> seal(const RunId& run, const std::string& uuid,
                                                  const Json& origin = {}) const;
    void abandon(const RunId& run, const std::string& uuid) const;
    void abandonAll(const RunId& run) const;
    [[nodiscard]] std::int64_t unfinishedBytes(const RunId& run) const;

    /// Where a copy from another agent gathers, over as many tries as it takes.
    [[nodiscard]] fs::path arrival(const std::string& uuid) const;
    /// The same for one from a bucket.
    [[nodiscard]] fs::path fetched(const std::string& uuid) const { return arrival(uuid).concat(".fetched"); }
    /// Takes in a folder whose files have been verified and synced.
    void adopt(const fs::path& folder, const std::string& uuid, const std::vector<ManifestEntry>& files,
               Json origin = {}) const;

    /// For files that are in their place, and synced. With it, they exist as a checkpoint.
    void writeManifest(const std::string& uuid, const std::vector<ManifestEntry>& files, Json origin) const;

    /// Refuses one that is absent, unreadable, or of a later release.
    [[nodiscard]] Json readManifest(const std::string& uuid) const;

    /// The folder of a complete checkpoint whose files are all there, at their full size, and that has not failed
    /// `verify`.
    [[nodiscard]] fs::path locate(const std::string& uuid) const;
    /// When a file was last touched or removed after the manifest was written, in nanoseconds; 0 if none has been.
    [[nodiscard]] std::int64_t lastChangeOf(const std::string& uuid) const;
    /// Reads every file, and throws BadCheckpoint unless all match their hashes. `known` is the master's list of them,
    /// if that is at hand. It then stands in for the manifest, and mends a damaged one.
    void verify(const std::string& uuid, const std::vector<ManifestEntry>& known, const std::stop_token& stop) const;
    [[nodiscard]] std::string read(const std::string& uuid, const std::string& path, std::int64_t offset,
                                   std::size_t size) const;
    /// Removing one that is gone succeeds.
    void remove(const std::string& uuid) const;

private:
    [[nodiscard]] fs::path staging(const RunId& run) const { return m_root / "unfinished" / (m_writer + run.text()); }
    [[nodiscard]] fs::path manifest(const std::string& uuid) const { return m_root / manifestName(uuid); }
    /// With it, the copy no longer passes for whole, so that a sound one is taken in when it is offered.
    [[nodiscard]] fs::path damageMark(const std::string& uuid) const { return m_root / (uuid + ".damaged"); }
    [[nodiscard]] std::vector<ManifestEntry> listedFiles(const std::string& uuid) const;

    fs::path m_root;
    std::string m_writer;
};

} // namespace thresher
