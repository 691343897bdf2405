#include "gui/master/experiment/state/trial_index.h"

#include <cmath>

namespace thresher {

void TrialIndex::update(TrialId id, const Entry& entry) {
    const auto [stored, isNew] = m_entries.try_emplace(id, entry);
    if (!isNew) {
        const Entry old = std::exchange(stored->second, entry);
        --m_counts.at(static_cast<std::size_t>(old.state));
        if (old.queueKey) {
            m_queue.erase({*old.queueKey, id});
        }
        m_ranking.erase({old.rank, id});
        if (std::isfinite(old.validationKey)) {
            m_byValidation.erase({old.validationKey, id});
        }
    }
    ++m_counts.at(static_cast<std::size_t>(entry.state));
    if (entry.queueKey) {
        m_queue.emplace(*entry.queueKey, id);
    }
    if (entry.rank.isRanked()) {
        m_ranking.emplace(entry.rank, id);
    }
    if (std::isfinite(entry.validationKey)) {
        m_byValidation.emplace(entry.validationKey, id);
    }
}

std::optional<TrialId> TrialIndex::withBestValidation() const {
    return m_byValidation.empty() ? std::nullopt : std::optional(m_byValidation.begin()->second);
}

} // namespace thresher
