#pragma once

#include "gui/master/placement/capacity.h"
#include "gui/master/placement/run_stager.h"

namespace thresher {

/// Asks the scheduler what should run where, and starts and evicts runs accordingly.
class Placer {
public:
    Placer(const CheckpointLedger& checkpoints, Fleet& fleet, Transfers& transfers, ExperimentCatalog& experiments,
           const Capacity& capacity)
        : m_fleet(fleet), m_experiments(experiments), m_capacity(capacity), m_stager(checkpoints, fleet, transfers) {}

    /// To be called once for each commit.
    void place();

    /// No run starts from now on.
    void stopPlacing() { m_isPlacing = false; }
    [[nodiscard]] bool isPlacing() const { return m_isPlacing; }
    /// From now on, the runs on the master's own machine are asked to save and exit.
    void evictLocalRuns() { m_evictsLocalRuns = true; }
    /// True while the local agent is not connected, as only that agent can tell that there are none.
    [[nodiscard]] bool mayHaveLocalRuns() const;

private:
    /// True if there may be more to start.
    bool placeSome(const std::vector<Search*>& busy);
    /// Why a run must leave one of its agents, whatever the scheduler says; nothing if it may stay.
    [[nodiscard]] std::optional<Eviction> forcedEviction(const std::vector<RunPart>& parts) const;
    void start(Search& search, TrialId trial, const Allocation& allocation, const SlotsByAgent& slots);
    void switchLocalSlotsIfStuck(const std::vector<Search*>& busy);

    Fleet& m_fleet;
    ExperimentCatalog& m_experiments;
    const Capacity& m_capacity;
    RunStager m_stager;
    bool m_isPlacing = true;
    bool m_evictsLocalRuns = false;
};

} // namespace thresher
