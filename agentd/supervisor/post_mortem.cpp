#include "agentd/supervisor/post_mortem.h"

#include "agentd/disk.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ranges>

#include <sys/wait.h>

namespace thresher {
namespace {

/// How many processes the kernel has killed for lack of memory. Its log would say which, but is closed to users.
std::int64_t kernelKills() {
    std::int64_t count = 0;
    errorOf([&] {
        const std::string counters = readFile("/proc/vmstat");
        constexpr std::string_view name = "\noom_kill ";
        if (const auto at = counters.find(name); at != std::string::npos) {
            std::from_chars(&counters[at + name.size()], counters.data() + counters.size(), count);
        }
    });
    return count;
}

const std::string* lastLineWith(const std::deque<std::string>& lines, std::initializer_list<const char*> signs) {
    for (const std::string& line : std::views::reverse(lines)) {
        if (std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != std::string::npos; })) {
            return &line;
        }
    }
    return nullptr;
}

} // namespace

PostMortem::PostMortem(fs::path checkpoints) : m_checkpoints(std::move(checkpoints)), m_kernelKills(kernelKills()) {}

void PostMortem::noteFailedCheckpoint() {
    m_diskProblem = diskProblem(m_checkpoints);
}

ExitRecord PostMortem::explain(ExitRecord exit, int status, const std::deque<std::string>& lastLines) const {
    if (exit.outcome != ExitRecord::Outcome::Crashed) {
        return exit;
    }
    const bool wasKilled = (WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128) == SIGKILL ||
                           lastLineWith(lastLines, {"SIGKILL", "signal: Killed"}) != nullptr;
    if (const std::string* line =
            lastLineWith(lastLines, {"out of memory", "MemoryError", "std::bad_alloc", "can't allocate memory",
                                     "CUBLAS_STATUS_ALLOC_FAILED", "RESOURCE_EXHAUSTED"})) {
        exit.cause = {"run.out_of_memory", {{"evidence", *line}}};
    } else if (wasKilled && kernelKills() > m_kernelKills) {
        exit.cause = {"run.out_of_memory", {{"evidence", Message{"run.killed_by_kernel"}}}};
    } else if (m_diskProblem ||
               lastLineWith(lastLines, {"No space left on device", "Disk quota exceeded"}) != nullptr) {
        // The script may have meant another disk, and then the crash is its own.
        if (const Message problem = m_diskProblem ? m_diskProblem : diskProblem(m_checkpoints)) {
            exit = {.outcome = ExitRecord::Outcome::Lost, .cause = {"run.disk_full", {{"cause", problem}}}};
        }
    }
    return exit;
}

} // namespace thresher
