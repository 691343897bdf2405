#pragma once

#include "agentd/host/examination.h"
#include "agentd/runs/machine.h"
#include "agentd/runs/supervised_run.h"
#include "agentd/storage/buckets/bucket_queue.h"
#include "agentd/storage/checkpoint_shelf.h"
#include "agentd/storage/snapshot_cache.h"
#include "common/os/clock.h"
#include "common/wire/link.h"

namespace thresher {

/// The real Machine, kept in a state folder. It adopts the runs that it finds there.
class LinuxMachine final : public Machine {
public:
    /// Without `devices`, it offers what it finds. `ownSettings` are those of its config file.
    /// One that `isPilot` belongs to a cluster's jobs, and so to no one host.
    LinuxMachine(fs::path state, std::optional<Devices> devices, Json ownSettings = {}, bool isPilot = false);

    /// For a login node: it runs nothing, and only names the slots that a job will have.
    void park(wire::Slots promised);
    void limitCores(int cores);
    /// It starts nothing more, and its runs get so long to save and exit. Those that began before `jobsStart` on the
    /// steady clock would fare no better in another job.
    void windUp(std::int64_t seconds, Millis jobsStart);

    /// Looks after the supervisors, and gives the runs whose journals may have grown.
    std::vector<RunId> tend();
    /// Looks at GPUs and disk when that is due, and gives what the master should hear of. Unless somebody may start
    /// a run, it looks only for the sake of colleagues who ask for a GPU back.
    std::vector<wire::ToMaster> news(bool mayStartRuns);
    /// False if some run cannot be waited on, so that `tend` is due again soon.
    bool watchWith(Poller& poller) const;
    [[nodiscard]] bool hasLiveRuns() const;
    /// That goes on after a restart, but nobody else may come to start one.
    [[nodiscard]] bool isKeepingOutputs() const;
    [[nodiscard]] bool hasLaunched() const { return m_hasLaunched; }
    [[nodiscard]] const BucketQueue& buckets() const { return m_buckets; }

    [[nodiscard]] Millis steadyTime() const override { return steadyClock(); }
    [[nodiscard]] Millis wallTime() const override { return wallClock(); }
    [[nodiscard]] std::string readPlan() const override { return fs::exists(planFile()) ? readFile(planFile()) : ""; }
    void appendToPlan(std::string_view bytes) override;
    void replacePlan(std::string_view bytes) override;
    [[nodiscard]] std::optional<Owner> owner() const override;
    void setOwner(const Owner& owner) override;
    [[nodiscard]] wire::Slots slots() const override { return m_devices.slots(); }
    [[nodiscard]] wire::Slots ownSlots() const override { return m_ownDevices.slots(); }
    void setCpuSlots(int count) override { m_devices = count > 0 ? m_ownDevices.asCpuSlots(count) : m_ownDevices; }
    [[nodiscard]] wire::AgentFacts facts() const override { return m_facts; }
    HostReport report() override { return look(true); }
    [[nodiscard]] const HostReport& lastReport() const override { return m_host.report(); }
    void configure(const ServerSettings& settings) override { m_setup.configure(settings); }
    void examine() override;
    void setEnvironment(Environment environment) override { m_environment = std::move(environment); }
    [[nodiscard]] bool hasSnapshot(const std::string& hash) const override { return m_snapshots.keep(hash); }
    void addSnapshotChunk(const wire::SnapshotChunk& chunk) override;
    [[nodiscard]] std::vector<RunId> runs() const override;
    [[nodiscard]] std::vector<Seat> seats() const override;
    void launch(const RunSpec& spec, const Directive& directive) override;
    void steer(const RunId& run, const Directive& directive) override;
    JournalSlice readJournal(const RunId& run, std::int64_t position) override;
    void trimJournal(const RunId& run, std::int64_t position) override { m_runs.at(run).trim(position); }
    void forget(const RunId& run) override;
    [[nodiscard]] std::vector<away::FoundCheckpoint> checkpoints() const override;
    std::string readCheckpoint(const wire::ReadCheckpoint& request) override { return m_shelf.read(request); }
    void deleteCheckpoint(const std::string& uuid, const std::string& sharedFolder = {}) override {
        m_buckets.callOff(wire::BucketOrder::Kind::Fetch, uuid);
        m_shelf.remove(uuid, sharedFolder);
        // Trials may be waiting for the room.
        m_hasFreedRoom = true;
    }
    wire::FilesHeld offerFiles(const wire::OfferFiles& offer) override { return m_shelf.offer(offer); }
    wire::FilesHeld writeFiles(const wire::WriteFiles& write) override { return m_shelf.write(write); }
    void takeBucketOrder(const wire::BucketOrder& order) override {
        m_buckets.take(order, m_setup.environment(m_environment, order.bucket.variables));
    }
    void notify(Notice notice) override;

private:
    [[nodiscard]] RunFolder folderOf(const RunId& run) const { return {runsFolder(m_state) / run.text()}; }
    [[nodiscard]] fs::path planFile() const { return m_state / "plan"; }
    [[nodiscard]] fs::path socketOf(const RunId& run) const;
    [[nodiscard]] Environment inheritedBy(const RunSpec& spec) const;
    [[nodiscard]] Environment variablesFor(const RunSpec& spec, const Environment& inherited) const;
    void start(const RunSpec& spec, const Directive& directive, const std::vector<File>& claims);
    void adopt(const RunId& run);
    const HostReport& look(bool probesDisk);
    /// A few blocks that are given up on a full disk, so that a run's end can still be written.
    [[nodiscard]] fs::path ballast() const { return m_state / "ballast"; }

    fs::path m_state;
    /// Tells this agent's files from those of others in a shared folder. It ends in a dot.
    std::string m_id;
    wire::AgentFacts m_facts;
    HostWatch m_host;
    Devices m_ownDevices;
    Devices m_devices = m_ownDevices;
    Environment m_environment = currentEnvironment();
    TrialSetup m_setup;
    SnapshotCache m_snapshots;
    CheckpointShelf m_shelf;
    BucketQueue m_buckets{m_shelf.root(), m_setup.currentRclone() / "bin/rclone"};
    std::optional<Examination> m_examination;
    Millis m_lookedAt = 0;
    bool m_suspectsDisk = false;
    bool m_hasFreedRoom = false;
    bool m_hasLaunched = false;
    std::map<RunId, SupervisedRun> m_runs;
};

} // namespace thresher
