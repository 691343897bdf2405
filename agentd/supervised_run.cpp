#include "agentd/supervised_run.h"

#include "agentd/process_table.h"
#include "common/clock.h"
#include "common/wire/agent_protocol.h"

#include <fcntl.h>

namespace thresher {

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
    if (m_supervisor && !m_supervisor->send(toStrictJson({{"type", "steer"}, {"directive", directive}}))) {
        // `tend` connects again, and states the directive afresh.
        m_supervisor.reset();
    }
}

JournalSlice SupervisedRun::read(std::int64_t position) {
    if (!m_journal) {
        m_journal.emplace(m_folder.journal(), O_RDONLY | O_CREAT);
    }
    JournalSlice slice = readJournal(*m_journal, position, wire::chunkSize);
    if (!slice.records.empty()) {
        m_journal->sync();
        if (position == 0) {
            syncPath(m_folder.root);
            syncPath(m_folder.root.parent_path());
        }
    }
    return slice;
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
    if (fs::exists(m_folder.scratch()) && fs::exists(m_folder.mark())) {
        const std::string mark = readFile(m_folder.mark());
        if (!mark.empty() && killMarked(std::string(markVariable) + "=" + mark) > 0) {
            return; // Its slots are not free until they are gone.
        }
    }
    m_hasProcesses = false;
    const std::string words = fs::exists(m_folder.supervisorLog()) ? readFile(m_folder.supervisorLog()) : "";
    closeJournal(m_folder.journal(),
                 {wallClock(), ExitRecord::Outcome::Lost, {"run.supervisor_lost", {{"cause", words.substr(0, 400)}}}});
    m_hasEnded = true;
}

} // namespace thresher
