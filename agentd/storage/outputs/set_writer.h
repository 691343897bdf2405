#pragma once

#include "agentd/storage/checkpoint_store.h"
#include "agentd/storage/outputs/layout.h"
#include "agentd/storage/outputs/run_files.h"

#include <stop_token>

namespace thresher {

/// Gathers files in their final place in a store, by renaming. A writer that is cut short at any point loses nothing,
/// and the next one of the same UUID goes on from there.
class SetWriter {
public:
    /// Its calls throw once `stop` is requested.
    SetWriter(CheckpointStore store, std::string uuid, std::stop_token stop);

    [[nodiscard]] const fs::path& folder() const { return m_folder; }

    /// Moves it in under that name. A link becomes a copy of its target.
    void addFile(const RunFile& file, const std::string& name) const;

    /// Adds a file of an earlier set, in place of any of that name. False if that set has it no longer.
    bool inherit(const fs::path& set, const OutputLayout::Entry& entry);

    [[nodiscard]] bool has(const std::string& name) const;

    struct Sealed {
        std::vector<OutputLayout::Entry> files;
        std::int64_t storedBytes = 0;
    };

    /// Hashes and syncs all that it has. With `sharesEqualFiles`, it must be the agent's own store.
    [[nodiscard]] Sealed seal(bool sharesEqualFiles) const;

private:
    void checkStop() const;
    [[nodiscard]] std::string hashOf(const fs::path& path) const;
    void sync(const std::vector<OutputLayout::Entry>& files) const;

    CheckpointStore m_store;
    fs::path m_folder;
    std::stop_token m_stop;
    std::map<std::string, OutputLayout::Entry> m_inherited;
};

} // namespace thresher
