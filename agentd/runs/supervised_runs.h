#pragma once

#include "agentd/host/gpus/gpu_watch.h"
#include "agentd/runs/look_schedule.h"
#include "agentd/runs/machine.h"
#include "agentd/runs/supervised_run.h"
#include "common/wire/link.h"

namespace thresher {

/// The runs in an agent's folder. It adopts those that it finds there, whoever started them.
class SupervisedRuns final : public RunTable {
public:
    SupervisedRuns(fs::path state, fs::path checkpoints, LookSchedule& looks);

    /// For a run whose supervisor has just been started.
    void adopt(const RunId& run);
    /// Looks after the supervisors, and gives the runs whose journals may have grown.
    std::vector<RunId> tend();
    /// False if some run cannot be waited on, so that `tend` is due again soon.
    bool watchWith(Poller& poller) const;

    /// Gives every run so long to save and exit. One that began before `jobsStart` on the steady clock would fare no
    /// better in another job.
    void pauseAll(std::int64_t seconds, Millis jobsStart);
    /// Ends the runs on a GPU that a colleague has asked for.
    void evictFrom(const std::string& gpu);
    void condemn(const RunId& run, const Message& cause) { m_runs.at(run).condemn(cause); }
    /// Lets each run record the use of its own.
    void tellOfGpus(const std::vector<GpuStatus>& gpus);

    [[nodiscard]] bool hasLiveRuns() const;
    /// Storing outputs goes on after a restart, but nobody may come to restart the agent.
    [[nodiscard]] bool isKeepingOutputs() const;
    [[nodiscard]] std::vector<GpuWatch::OwnRun> liveRuns() const;
    [[nodiscard]] RunFolder folderOf(const RunId& run) const;
    [[nodiscard]] fs::path socketOf(const RunId& run) const;
    /// Sets aside a few blocks that are given up on a full disk, so that a run's end can still be written.
    void keepBallast() const;

    [[nodiscard]] std::vector<RunId> ids() const override;
    [[nodiscard]] bool has(const RunId& run) const override { return m_runs.contains(run) || m_ended.contains(run); }
    [[nodiscard]] Bytes planEntryOf(const RunId& run) const override;
    [[nodiscard]] std::vector<Seat> seats() const override;
    void steer(const RunId& run, const Directive& directive) override;
    JournalSlice readJournal(const RunId& run, std::int64_t position) override;
    void trimJournal(const RunId& run, std::int64_t position) override { at(run).trim(position); }
    void forget(const RunId& run) override;

private:
    [[nodiscard]] fs::path ballast() const { return m_state / "ballast"; }
    [[nodiscard]] SupervisedRun& at(const RunId& run) { return (m_runs.contains(run) ? m_runs : m_ended).at(run); }

    fs::path m_state;
    fs::path m_checkpoints;
    LookSchedule& m_looks;
    std::map<RunId, SupervisedRun> m_runs;
    /// The runs that only wait for a master to take their journals. No round looks at them, however many they are.
    std::map<RunId, SupervisedRun> m_ended;
};

} // namespace thresher
