#pragma once

#include "agentd/storage/checkpoint_store.h"

#include <deque>
#include <mutex>

namespace thresher {

/// Looks after the checkpoints that a run's trial keeps. Clean-up follows each save, and must know by then which of
/// them are damaged, or it would give up a sound one for those. Any thread may call it.
class CheckpointPatrol {
public:
    void add(const std::string& uuid);
    /// Looks at the next few, and hashes those whose files have been touched. Each damaged one is given once.
    /// The two folders are the same unless the run has `shared_fs`.
    std::vector<DamagedCheckpointRecord> look(const fs::path& shared, const fs::path& own, const std::stop_token& stop);

private:
    struct Kept {
        std::string uuid;
        /// The `lastChangeOf` its files when they were last found sound; 0 until they are first hashed here.
        std::int64_t soundAt = 0;
    };

    std::vector<Kept> takeNext();
    void putBack(Kept kept);

    std::mutex m_mutex;
    std::deque<Kept> m_queue;
};

} // namespace thresher
