#pragma once

#include "common/os/files.h"
#include "common/wire/records.h"

namespace thresher {

/// Stores equal files once. Its folder has a hard link to each, named by the hash. Nothing depends on that folder, so
/// where a disk has no hard links or no room for another, a file just stays a copy of its own.
class EqualFiles {
public:
    explicit EqualFiles(const fs::path& checkpoints) : m_folder(checkpoints / "equal") {}

    /// For a file that is synced and will never change. True if it now takes no room of its own.
    [[nodiscard]] bool share(const fs::path& path, const ManifestEntry& file) const;

    /// Once those files are removed: frees the ones that no other set has.
    void release(const std::vector<ManifestEntry>& files) const;

private:
    [[nodiscard]] fs::path placeOf(const ManifestEntry& file) const {
        return m_folder / (file.sha256 + (file.executable ? ".x" : ""));
    }

    fs::path m_folder;
};

} // namespace thresher
