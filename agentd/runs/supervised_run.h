#pragma once

#include "agentd/host/line_socket.h"
#include "agentd/storage/journal.h"
#include "agentd/storage/run_folder.h"
#include "common/os/clock.h"

#include <future>
#include <thread>

namespace thresher {

/// The agent's hold on one run: it adopts the supervisor, whoever started it, and stores what the run leaves.
class SupervisedRun {
public:
    SupervisedRun(RunId id, RunFolder folder, fs::path socket, fs::path checkpoints);

    /// True if the journal may have grown.
    bool tend();
    void steer(const Directive& directive);
    /// Has the run stop at least as soon and as firmly as `terms` say, whatever the master does.
    void evict(const Directive& terms);
    /// Has the run end at once, and its trial fail for that cause. A run that is about to leave is let go.
    void condemn(const Message& cause);
    /// Tells the supervisor the mean use, and the memory in all, of those that are its own.
    void tellOfGpus(const std::vector<GpuStatus>& gpus);
    /// Synced records only.
    JournalSlice read(std::int64_t position);
    /// Frees the disk that the journal takes before `position`.
    void trim(std::int64_t position);
    /// The run will be killed, and is to be removed once it has ended.
    void forget();
    void remove() const;

    [[nodiscard]] const std::vector<int>& slots() const { return m_slots; }
    [[nodiscard]] const std::vector<std::string>& gpus() const { return m_gpus; }
    /// False if its launch could not be read.
    [[nodiscard]] bool hasLaunch() const { return m_hasLaunch; }
    /// The assignment in the environment of each of its processes.
    [[nodiscard]] const std::string& mark() const { return m_mark; }
    /// No process of it is left, and its journal ends in an exit.
    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    /// False sooner than `hasEnded` while its outputs are being stored, or if its journal cannot be written.
    [[nodiscard]] bool hasProcesses() const { return m_hasProcesses; }
    [[nodiscard]] bool isKeepingOutputs() const { return m_kept.valid(); }
    [[nodiscard]] Millis adopted() const { return m_adopted; }
    [[nodiscard]] bool isForgotten() const { return m_isForgotten; }
    /// What to wait on. With none, and until it has ended, `tend` must be called every now and then.
    [[nodiscard]] std::optional<int> descriptor() const;

private:
    void finishAfterSupervisor();
    /// Ends the journal in `records` and an exit, unless it has one. It is read from `position` on.
    void closeJournal(std::vector<Record> records, std::int64_t position) const;
    void askForResultIfDue();
    /// False while some of its processes are left.
    bool endProcesses();
    /// The records of the stored outputs; nothing while they are being stored.
    std::optional<std::vector<Record>> keptRecords();
    [[nodiscard]] ExitRecord exit(bool wasDamaged) const;

    RunId m_id;
    RunFolder m_folder;
    fs::path m_checkpoints;
    fs::path m_socketPath;
    std::optional<LineSocket> m_supervisor;
    std::optional<Directive> m_directive;
    std::vector<int> m_slots;
    std::vector<std::string> m_gpus;
    bool m_hasLaunch = false;
    std::string m_mark;
    std::int64_t m_trimmed = 0;
    Message m_diskProblem;
    std::optional<Directive> m_eviction;
    Millis m_adopted = steadyClock();
    bool m_hasProcesses = true;
    bool m_hasEnded = false;
    bool m_isForgotten = false;
    bool m_isVacated = false;
    /// Damage was found in the journal, and the supervisor has yet to be told.
    bool m_mayHaveLostResult = false;
    Millis m_nextKeeping = 0;
    std::future<std::vector<Record>> m_kept;
    std::jthread m_keeper;
};

} // namespace thresher
