#pragma once

#include "agentd/checkpoint_store.h"
#include "agentd/devices.h"
#include "agentd/machine.h"
#include "agentd/snapshot_cache.h"
#include "agentd/supervised_run.h"
#include "common/wire/link.h"

namespace thresher {

/// The real Machine, kept in a state folder. It adopts the runs that it finds there.
class LinuxMachine final : public Machine {
public:
    LinuxMachine(fs::path state, Devices devices);

    /// Looks after the supervisors, and gives the runs whose journals may have grown.
    std::vector<RunId> tend();
    /// False if some run cannot be waited on, so that `tend` is due again soon.
    bool watchWith(Poller& poller) const;
    [[nodiscard]] bool hasLiveRuns() const;

    [[nodiscard]] std::optional<Owner> owner() const override;
    void setOwner(const Owner& owner) override;
    [[nodiscard]] wire::Slots slots() const override { return m_devices.slots(); }
    [[nodiscard]] wire::Slots ownSlots() const override { return m_ownDevices.slots(); }
    void setCpuSlots(int count) override { m_devices = count > 0 ? Devices::cpu(count) : m_ownDevices; }
    void setEnvironment(Environment environment) override { m_environment = std::move(environment); }
    [[nodiscard]] bool hasSnapshot(const std::string& hash) const override { return m_snapshots.has(hash); }
    void addSnapshotChunk(const wire::SnapshotChunk& chunk) override;
    [[nodiscard]] std::vector<RunId> runs() const override;
    void launch(const RunSpec& spec, const Directive& directive) override;
    void steer(const RunId& run, const Directive& directive) override;
    JournalSlice readJournal(const RunId& run, std::int64_t position) override;
    void forget(const RunId& run) override;
    std::string readCheckpoint(const wire::ReadCheckpoint& request) override;
    void deleteCheckpoint(const std::string& uuid) override { m_checkpoints.remove(uuid); }

private:
    [[nodiscard]] RunFolder folderOf(const RunId& run) const { return {m_state / "runs" / run.text()}; }
    [[nodiscard]] fs::path socketOf(const RunId& run) const;
    [[nodiscard]] Environment variablesFor(const RunSpec& spec) const;
    void adopt(const RunId& run);

    fs::path m_state;
    Devices m_ownDevices;
    Devices m_devices = m_ownDevices;
    Environment m_environment = currentEnvironment();
    SnapshotCache m_snapshots;
    CheckpointStore m_checkpoints;
    std::map<RunId, SupervisedRun> m_runs;
};

} // namespace thresher
