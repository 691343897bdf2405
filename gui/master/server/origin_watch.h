#pragma once

#include "gui/api/workspace.h"
#include "gui/master/store/store.h"

namespace thresher {

/// Knows for a running master whether its workspace is the original, and notices when the folder changes under it.
class OriginWatch {
public:
    /// It may begin a new epoch, and counts a use.
    OriginWatch(const Workspace& workspace, Store& store, bool isDiskFull);

    /// Empty for the original.
    [[nodiscard]] const Message& whyCopy() const { return m_whyCopy; }
    /// For a copy: from now on, any change of the database is a sync from outside.
    void watchForSyncs() { m_syncedAt = timesOfDatabase(); }
    /// The database and the agents are reached by their paths, so after a rename the master must start afresh. So it
    /// must in a copy that has been synced again.
    [[nodiscard]] bool hasChanged() const;
    /// Commits the store. After the next `noteUse`, the database as it was before counts as a copy.
    void countUse();
    void noteUse() const;
    /// Another copy has taken over.
    void yield();

private:
    /// When the database and its log were last written.
    using Times = std::array<fs::file_time_type, 2>;

    [[nodiscard]] Times timesOfDatabase() const;

    const Workspace& m_workspace;
    Store& m_store;
    bool m_isDiskFull;
    /// As committed.
    std::int64_t m_uses = m_store.uses();
    fs::path m_root = m_workspace.root();
    Message m_whyCopy;
    std::optional<Times> m_syncedAt;
};

} // namespace thresher
