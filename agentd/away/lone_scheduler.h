#pragma once

#include "agentd/away/lone_search.h"

namespace thresher::away {

/// Stands in for the master on one machine, for as long as it lives. Nothing starts or is deleted before it is on disk.
class LoneScheduler {
public:
    LoneScheduler(PlanFile& planFile, Machine& machine);

    void onJournalGrew(const RunId& run);
    /// Starts what there is room for.
    void tend();
    std::vector<sampling::Order> takeFits();
    void onFitted(const sampling::Fitted& fitted);
    /// Whether some trial waits for a slot.
    [[nodiscard]] bool hasWork() const { return m_hasWork; }

private:
    /// Stores the decisions, and acts on them. False if they cannot be stored.
    bool commit();
    [[nodiscard]] std::vector<Seat> seats() const;

    PlanFile& m_planFile;
    Machine& m_machine;
    std::map<ExperimentId, LoneSearch> m_searches;
    std::int64_t m_lastTurn = 0;
    bool m_hasWork = true;
};

} // namespace thresher::away
