#include "agentd/supervisor/checkpoint_patrol.h"

#include <algorithm>

namespace thresher {

void CheckpointPatrol::add(const std::string& uuid) {
    putBack({uuid});
}

std::vector<DamagedCheckpointRecord> CheckpointPatrol::look(const fs::path& shared, const fs::path& own,
                                                            const std::stop_token& stop) {
    std::vector<DamagedCheckpointRecord> damaged;
    for (Kept& kept : takeNext()) {
        const CheckpointStore store = CheckpointStore::holding(kept.uuid, shared, own);
        std::int64_t change = 0;
        // It has been deleted, or only its manifest is damaged, which a start from it mends.
        if (errorOf([&] { change = store.lastChangeOf(kept.uuid); })) {
            continue;
        }
        try {
            if (change > kept.soundAt) {
                store.verify(kept.uuid, {}, stop);
                kept.soundAt = change;
            }
            putBack(std::move(kept));
        } catch (const BadCheckpoint& damage) {
            // Clean-up may have begun to delete it meanwhile, with its manifest.
            if (store.has(kept.uuid)) {
                damaged.push_back({kept.uuid, damage.message(), store.root() != own});
            }
        } catch (const std::exception&) {
            // Such an error says nothing about the files.
            putBack(std::move(kept));
        }
    }
    return damaged;
}

std::vector<CheckpointPatrol::Kept> CheckpointPatrol::takeNext() {
    // All that the default policy keeps. A trial that keeps thousands must not pay for each at every save.
    constexpr std::size_t mostAtOnce = 8;
    const std::scoped_lock lock(m_mutex);
    const auto end = m_queue.begin() + static_cast<std::ptrdiff_t>(std::min(mostAtOnce, m_queue.size()));
    std::vector<Kept> next(m_queue.begin(), end);
    m_queue.erase(m_queue.begin(), end);
    return next;
}

void CheckpointPatrol::putBack(Kept kept) {
    const std::scoped_lock lock(m_mutex);
    m_queue.push_back(std::move(kept));
}

} // namespace thresher
