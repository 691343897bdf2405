#include "agentd/runs/supervised_run.h"

#include "agentd/containers/ending.h"
#include "agentd/host/disk.h"
#include "agentd/host/process_table.h"
#include "agentd/storage/outputs/keeping.h"
#include "common/base/invariant.h"
#include "common/messages/wording.h"
#include "common/os/clock.h"
#include "common/os/crypto.h"
#include "common/os/log.h"
#include "common/wire/agent_protocol.h"
#include "common/wire/state_file.h"

#include <algorithm>
#include <fcntl.h>
#include <numeric>

namespace thresher {

SupervisedRun::SupervisedRun(RunId id, RunFolder folder, fs::path socket, fs::path checkpoints)
    : m_id(id), m_folder(std::move(folder)), m_checkpoints(std::move(checkpoints)), m_socketPath(std::move(socket)) {
    // After a power cut, any of these may be absent or torn.
    std::string mark;
    logIfFails("Reading the launch of run " + id.text(), [&] {
        auto launch = readState<Launch>(m_folder.launch());
        m_slots = std::move(launch.spec.slots);
        m_gpus = std::move(launch.gpuUuids);
        mark = launch.variables[markVariable];
        m_hasLaunch = true;
    });
    logIfFails("Reading the journal's start of run " + id.text(), [&] {
        if (fs::exists(m_folder.trimmed())) {
            // Earlier releases have stored it as text.
            const std::string text = readFile(m_folder.trimmed());
            const bool isText = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
            m_trimmed = isText ? std::stoll(text) : readState<std::int64_t>(m_folder.trimmed());
        }
    });
    if (mark.empty()) {
        logIfFails("Reading the mark of run " + id.text(), [&] { mark = readFile(m_folder.mark()); });
    }
    m_mark = isUuid(mark) ? markAssignment(mark) : "";
}

bool SupervisedRun::tend() {
    if (m_hasEnded) {
        return false;
    }
    if (m_supervisor) {
        const bool hasNews = !m_supervisor->receive().empty();
        if (!m_supervisor->isClosed()) {
            return hasNews;
        }
        m_supervisor.reset();
    }
    if (!isLocked(m_folder.lock())) {
        finishAfterSupervisor();
    } else if (m_supervisor = LineSocket::connect(m_socketPath); m_supervisor) {
        m_supervisor->send(R"({"type": "attach"})");
        if (m_directive) {
            steer(*m_directive);
        }
        askForResultIfDue();
    }
    return true;
}

void SupervisedRun::steer(const Directive& directive) {
    m_directive = directive;
    if (m_eviction) {
        m_directive->stop = std::max(directive.stop, m_eviction->stop);
        m_directive->patienceSeconds =
            std::min(directive.patienceSeconds.value_or(INT32_MAX), m_eviction->patienceSeconds.value_or(INT32_MAX));
        m_directive->mustHaveSaved = m_eviction->mustHaveSaved;
    }
    if (m_supervisor && !m_supervisor->send(toStrictJson({{"type", "steer"}, {"directive", *m_directive}}))) {
        // `tend` connects again, and states the directive afresh.
        m_supervisor.reset();
    }
}

void SupervisedRun::evict(const Directive& terms) {
    if (std::exchange(m_eviction, terms) != terms) {
        steer(m_directive.value_or(Directive{}));
    }
}

void SupervisedRun::condemn(const Message& cause) {
    const bool isLeaving = m_directive && m_directive->stop != Directive::Stop::No;
    if (m_supervisor && !isLeaving && !m_supervisor->send(toStrictJson({{"type", "condemn"}, {"cause", cause}}))) {
        m_supervisor.reset();
    }
}

void SupervisedRun::tellOfGpus(const std::vector<GpuStatus>& gpus) {
    std::int64_t bytes = 0;
    std::vector<int> percents;
    bool hasAny = false;
    for (const GpuStatus& gpu : gpus) {
        // One that has stopped answering has no memory.
        if (gpu.memory > 0 && std::ranges::count(this->gpus(), gpu.uuid) > 0) {
            hasAny = true;
            bytes += gpu.usedMemory;
            if (gpu.utilization) {
                percents.push_back(*gpu.utilization);
            }
        }
    }
    if (!hasAny || !m_supervisor || m_supervisor->hasUnsent()) {
        return;
    }
    Json request{{"type", "gpu_use"}, {"megabytes", static_cast<double>(bytes) / 1e6}};
    if (!percents.empty()) {
        request["percent"] = std::reduce(percents.begin(), percents.end(), 0.0) / static_cast<double>(percents.size());
    }
    if (!m_supervisor->send(toStrictJson(request))) {
        m_supervisor.reset();
    }
}

JournalSlice SupervisedRun::read(std::int64_t position) {
    // Not kept open: an agent that is alone gathers thousands of journals.
    const File journal(m_folder.journal(), O_RDONLY | O_CREAT);
    const std::int64_t start = std::max(position, m_trimmed);
    JournalSlice slice = readJournal(journal, start, wire::chunkSize);
    // Damage since the run's end may have taken its exit. That journal was whole, so a torn tail is damage too.
    if (const std::int64_t unread = journal.size() - start; m_hasEnded && slice.records.empty() && unread > 0) {
        continueJournal(m_folder.journal(), {DamageRecord{unread}, exit(true)}, start);
        slice = readJournal(journal, start, wire::chunkSize);
    } else if (m_hasEnded && slice.isDamaged) {
        closeJournal({}, start);
    }
    if (slice.isDamaged) {
        logWarning("The journal of run " + m_id.text() + " is damaged before byte " + std::to_string(slice.end));
        m_mayHaveLostResult = true;
        askForResultIfDue();
    }
    if (!slice.records.empty()) {
        journal.sync();
        if (position == 0) {
            syncPath(m_folder.root);
            syncPath(m_folder.root.parent_path());
        }
    }
    return slice;
}

void SupervisedRun::trim(std::int64_t position) {
    constexpr std::int64_t worthwhile = std::int64_t{4} << 20U;
    if (position - m_trimmed >= worthwhile) {
        writeFileDurably(m_folder.trimmed(), packState(position));
        m_trimmed = position;
        // A hole, so that positions stay as they are. Where the file system has none, the journal just stays whole.
        const File journal(m_folder.journal(), O_WRONLY);
        // The first block stays, for the version in it.
        constexpr std::int64_t block = 4096;
        ::fallocate(journal.descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, block, position - block);
    }
}

void SupervisedRun::forget() {
    m_isForgotten = true;
    steer({.stop = Directive::Stop::Kill});
}

void SupervisedRun::remove() const {
    invariant(m_hasEnded, "a run is removed only after its end");
    removeTree(m_socketPath);
    removeTree(m_folder.root);
}

std::optional<int> SupervisedRun::descriptor() const {
    return m_supervisor ? std::optional(m_supervisor->descriptor()) : std::nullopt;
}

void SupervisedRun::finishAfterSupervisor() {
    if (m_hasProcesses && !endProcesses()) {
        return;
    }
    m_hasProcesses = false;

    // A supervisor whose run has left nothing writes the exit itself, and then removes the scratch folder.
    std::vector<Record> records;
    if (!m_isVacated && (fs::exists(m_folder.scratch()) || fs::exists(m_folder.kept()))) {
        m_isVacated = continueJournal(m_folder.journal(), {VacatedRecord{}}, m_trimmed);
    }
    if (m_isVacated) {
        auto kept = keptRecords();
        if (!kept) {
            return;
        }
        records = std::move(*kept);
    }
    removeTree(m_folder.scratch());
    closeJournal(std::move(records), m_trimmed);
    m_hasEnded = true;
}

void SupervisedRun::closeJournal(std::vector<Record> records, std::int64_t position) const {
    if (const JournalTail tail = tailOfJournal(m_folder.journal(), position); tail.kind != JournalTail::Kind::Exit) {
        records.emplace_back(exit(tail.kind == JournalTail::Kind::Damage));
        continueJournal(m_folder.journal(), records, tail.end);
    }
}

void SupervisedRun::askForResultIfDue() {
    if (m_mayHaveLostResult && m_supervisor) {
        m_mayHaveLostResult = !m_supervisor->send(R"({"type": "repeat_result"})");
    }
}

bool SupervisedRun::endProcesses() {
    if (fs::exists(m_folder.copied())) {
        return true;
    }
    if (fs::exists(m_folder.scratch()) && !fs::exists(m_folder.ending())) {
        if (!m_mark.empty() && killMarked(m_mark) > 0) {
            return false;
        }
        if (const Message error = endContainers(m_folder)) {
            logWarning("Ending the containers of run " + m_id.text() + ": " + wording(error));
        }
        m_diskProblem = diskProblem(m_folder.root);
    }
    return true;
}

std::optional<std::vector<Record>> SupervisedRun::keptRecords() {
    if (!m_kept.valid() && steadyClock() >= m_nextKeeping) {
        std::packaged_task task(
            [this](const std::stop_token& stop) { return keepOutputs(m_folder, m_id, m_checkpoints, stop); });
        m_kept = task.get_future();
        m_keeper = std::jthread(std::move(task));
    }
    if (!m_kept.valid() || m_kept.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    // Keeping throws on a full disk, and is then tried again.
    m_nextKeeping = steadyClock() + 2000;
    // A thread keeps its stack until it is joined.
    m_keeper.join();
    return m_kept.get();
}

ExitRecord SupervisedRun::exit(bool wasDamaged) const {
    ExitRecord exit{wallClock(), ExitRecord::Outcome::Lost, {"run.supervisor_lost"}};
    Message unreadable;
    const auto readFrom = [&](const fs::path& file) {
        if (!fs::exists(file)) {
            return false;
        }
        unreadable = errorOf([&] { exit = readState<ExitRecord>(file); });
        return !unreadable;
    };
    // Without damage the spare does not count: a power cut may have taken the journal's last points, and left it.
    if (readFrom(m_folder.ending()) || (wasDamaged && readFrom(m_folder.spareExit()))) {
        return exit;
    }
    if (wasDamaged) {
        exit.cause = {"run.exit_damaged"};
        return exit;
    }
    if (fs::exists(m_folder.copied())) {
        exit.cause = {"run.copied"};
    } else if (unreadable) {
        exit.cause.args = {{"cause", unreadable}};
    } else if (m_diskProblem) {
        exit.cause = {"run.disk_full", {{"cause", m_diskProblem}}};
        exit.kind = exit_cause::DiskFull{};
    } else if (fs::exists(m_folder.spareExit())) {
        exit.cause = {"run.journal_cut"};
    } else if (fs::exists(m_folder.supervisorLog())) {
        exit.cause.args = {{"cause", readFile(m_folder.supervisorLog()).substr(0, 400)}};
    }
    return exit;
}

} // namespace thresher
