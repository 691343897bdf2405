#pragma once

#include "gui/master/experiment/experiment_catalog.h"
#include "gui/master/fleet/transfers.h"
#include "gui/master/services/host_process.h"

namespace thresher {

/// Answers the requests about checkpoints and runs' outputs. A download is answered once its agent has.
class CheckpointService {
public:
    CheckpointService(Surroundings& surroundings, const HostProcess& host, CheckpointLedger& checkpoints,
                      Transfers& transfers, ExperimentCatalog& experiments)
        : m_surroundings(surroundings), m_host(host), m_checkpoints(checkpoints), m_transfers(transfers),
          m_experiments(experiments) {}

    [[nodiscard]] api::Checkpoints list(const api::ListCheckpoints& request) const;
    [[nodiscard]] api::CheckpointView get(const api::GetCheckpoint& request) const;
    [[nodiscard]] api::Checkpoints getSeveral(const api::GetCheckpoints& request) const;
    void download(const Caller& caller, const api::ReadCheckpoint& request);
    void verify(const Caller& caller, const api::VerifyCheckpoint& request);
    api::CheckpointView change(const api::ChangeCheckpoint& request);
    api::CheckpointView remove(const api::DeleteCheckpoint& request);
    [[nodiscard]] api::Outputs outputs(const api::ListOutputs& request) const;
    api::OutputsDeleted removeOutputs(const api::DeleteOutputs& request);
    [[nodiscard]] api::DiskUse diskUse(const api::GetDiskUse& request) const;

private:
    [[nodiscard]] api::CheckpointView viewWithFiles(const Checkpoint& checkpoint) const;

    Surroundings& m_surroundings;
    const HostProcess& m_host;
    CheckpointLedger& m_checkpoints;
    Transfers& m_transfers;
    ExperimentCatalog& m_experiments;
};

} // namespace thresher
