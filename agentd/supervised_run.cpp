#include "agentd/supervised_run.h"

#include "agentd/containers/ending.h"
#include "agentd/disk.h"
#include "agentd/process_table.h"
#include "common/clock.h"
#include "common/wire/agent_protocol.h"

#include <fcntl.h>

namespace thresher {

SupervisedRun::SupervisedRun(RunFolder folder, fs::path socket)
    : m_folder(std::move(folder)), m_socketPath(std::move(socket)) {
    // After a power cut, any of these may be absent or torn.
    errorOf([&] {
        auto launch = unpack<Launch>(readFile(m_folder.launch()));
        m_slots = std::move(launch.spec.slots);
        m_gpus = std::move(launch.gpuUuids);
    });
    errorOf([&] { m_trimmed = std::stoll(readFile(m_folder.trimmed())); });
    errorOf([&] {
        const std::string mark = readFile(m_folder.mark());
        m_mark = mark.empty() ? "" : std::string(markVariable) + "=" + mark;
    });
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
        bury();
    } else if (m_supervisor = LineSocket::connect(m_socketPath); m_supervisor) {
        m_supervisor->send(R"({"type": "attach"})");
        if (m_directive) {
            steer(*m_directive);
        }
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

JournalSlice SupervisedRun::read(std::int64_t position) {
    if (!m_journal) {
        m_journal.emplace(m_folder.journal(), O_RDONLY | O_CREAT);
    }
    JournalSlice slice = readJournal(*m_journal, std::max(position, m_trimmed), wire::chunkSize);
    if (!slice.records.empty()) {
        m_journal->sync();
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
        writeFileDurably(m_folder.trimmed(), std::to_string(position));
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
    removeTree(m_socketPath);
    removeTree(m_folder.root);
}

std::optional<int> SupervisedRun::descriptor() const {
    return m_supervisor ? std::optional(m_supervisor->descriptor()) : std::nullopt;
}

void SupervisedRun::bury() {
    // A supervisor that ends in good order removes the working copy last.
    ExitRecord exit{wallClock(), ExitRecord::Outcome::Lost, {"run.supervisor_lost"}};
    if (fs::exists(m_folder.scratch())) {
        if (!m_mark.empty() && killMarked(m_mark) > 0) {
            return; // Its slots are not free until they are gone.
        }
        endContainers(m_folder);
        m_diskProblem = m_diskProblem ? m_diskProblem : diskProblem(m_folder.root);
        removeTree(m_folder.scratch());
    }
    m_hasProcesses = false;
    if (m_diskProblem) {
        exit.cause = {"run.disk_full", {{"cause", m_diskProblem}}};
    } else if (fs::exists(m_folder.supervisorLog())) {
        exit.cause.args = {{"cause", readFile(m_folder.supervisorLog()).substr(0, 400)}};
    }
    closeJournal(m_folder.journal(), exit, m_trimmed);
    m_hasEnded = true;
}

} // namespace thresher
