#pragma once

#include "gui/master/experiment/search.h"

namespace thresher {

/// Deleted experiments, which stay whole for a week. Nothing runs in them, and nothing of theirs is cleaned up.
class Trash {
public:
    using Searches = std::map<ExperimentId, Search>;

    /// `searches` are the others.
    explicit Trash(Searches& searches) : m_searches(searches) {}

    void put(ExperimentId id, Millis now);
    void restore(ExperimentId id);
    void erase(ExperimentId id) { m_trashed.erase(id); }

    [[nodiscard]] const Searches& all() const { return m_trashed; }

    /// Null if it is not here.
    [[nodiscard]] const Search* find(ExperimentId id) const;

    /// Refuses one that is here, and says how to bring it back.
    void refuseIfHolds(ExperimentId id) const;
    void refuseIfHolds(TrialId id) const;

    [[nodiscard]] std::vector<ExperimentId> expired(Millis now) const;
    [[nodiscard]] api::ExperimentView viewOf(ExperimentId id) const;

private:
    Searches& m_searches;
    Searches m_trashed;
};

} // namespace thresher
