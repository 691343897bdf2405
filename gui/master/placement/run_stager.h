#pragma once

#include "gui/master/experiment/search.h"
#include "gui/master/fleet/transfers.h"

namespace thresher {

/// Has the checkpoints and outputs that new runs start from copied to their agents, and then launches the runs.
class RunStager {
public:
    RunStager(const CheckpointLedger& checkpoints, const Fleet& fleet, Transfers& transfers)
        : m_checkpoints(checkpoints), m_fleet(fleet), m_transfers(transfers) {}

    /// `searches` must be all that have live runs: any copy that none of them waits for is dropped.
    void stageRuns(const std::vector<Search*>& searches);

private:
    /// Launches the run or calls it off, or else gives the copies that it waits for.
    std::set<Transfers::Goal> stage(Search& search, const Run& run);

    const CheckpointLedger& m_checkpoints;
    const Fleet& m_fleet;
    Transfers& m_transfers;
};

} // namespace thresher
