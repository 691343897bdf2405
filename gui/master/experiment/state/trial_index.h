#pragma once

#include "searcher/engine/scoring.h"
#include "searcher/engine/states.h"

#include <map>
#include <set>

namespace thresher {

/// An experiment's trials in each order that events need, so that no event has to look at all of them.
class TrialIndex {
public:
    struct Entry {
        TrialState state = TrialState::Queued;
        /// Only for a trial that waits for slots. Lower goes first.
        std::optional<std::int64_t> queueKey;
        TrialRank rank;
        /// The rank key of its best validation; not finite if it has none that counts.
        double validationKey = INFINITY;
    };
    using Queue = std::set<std::pair<std::int64_t, TrialId>>;
    using Counts = std::array<std::int64_t, enumNames(TrialState{}).size()>;

    /// Replaces the trial's earlier entry.
    void update(TrialId id, const Entry& entry);

    [[nodiscard]] const Queue& queue() const { return m_queue; }
    /// The ranked trials, best first.
    [[nodiscard]] const std::set<std::pair<TrialRank, TrialId>>& ranking() const { return m_ranking; }
    [[nodiscard]] std::optional<TrialId> withBestValidation() const;
    [[nodiscard]] const Counts& counts() const { return m_counts; }
    [[nodiscard]] std::int64_t count(TrialState state) const { return m_counts.at(static_cast<std::size_t>(state)); }

private:
    std::map<TrialId, Entry> m_entries;
    Queue m_queue;
    std::set<std::pair<TrialRank, TrialId>> m_ranking;
    std::set<std::pair<double, TrialId>> m_byValidation;
    Counts m_counts{};
};

} // namespace thresher
