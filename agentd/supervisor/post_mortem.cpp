#include "agentd/supervisor/post_mortem.h"

#include "agentd/host/disk.h"
#include "agentd/supervisor/run_control.h"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <ranges>

namespace thresher {
namespace {

/// How many processes the kernel has killed for lack of memory. Its log would say which, but is closed to users.
std::int64_t kernelKills() {
    std::string counters;
    try {
        counters = readFile("/proc/vmstat");
    } catch (const Failure&) {
        return 0; // Some sandboxes hide the file.
    }
    std::int64_t count = 0;
    constexpr std::string_view name = "\noom_kill ";
    if (const auto at = counters.find(name); at != std::string::npos) {
        std::from_chars(&counters[at + name.size()], counters.data() + counters.size(), count);
    }
    return count;
}

using Signs = std::initializer_list<const char*>;

bool shows(const std::string& line, Signs signs) {
    return std::ranges::any_of(signs, [&](const char* sign) { return line.find(sign) != std::string::npos; });
}

bool showsLackOfMemory(const std::string& line) {
    return shows(line, {"out of memory", "MemoryError", "std::bad_alloc", "can't allocate memory",
                        "CUBLAS_STATUS_ALLOC_FAILED", "RESOURCE_EXHAUSTED"});
}

bool anyShows(const std::deque<std::string>& lines, Signs signs) {
    return std::ranges::any_of(lines, [&](const std::string& line) { return shows(line, signs); });
}

/// The last exception that is not merely a launcher's summary, or another rank's complaint about the dead one.
const std::string* lastException(const std::deque<std::string>& lines) {
    const auto reversed = std::views::reverse(lines);
    const auto found = std::ranges::find_if(reversed, [](const std::string& line) {
        return (shows(line, {"Error: ", "Exception: "}) || line.ends_with("Error")) &&
               !shows(line,
                      {"ChildFailedError", "SignalException", "ProcessRaisedException", "by peer", "remote process"});
    });
    return found == reversed.end() ? nullptr : &*found;
}

/// A line from long before the end may be about a lack that the script got over.
const std::string* memoryEvidence(const std::deque<std::string>& lines) {
    if (const std::string* exception = lastException(lines)) {
        return showsLackOfMemory(*exception) ? exception : nullptr;
    }
    const auto last = std::views::reverse(lines) | std::views::take(5);
    const auto found = std::ranges::find_if(last, showsLackOfMemory);
    return found == last.end() ? nullptr : &*found;
}

} // namespace

ExitRecord withOfferOfEnvironment(ExitRecord exit) {
    if (exit.outcome == ExitRecord::Outcome::Crashed && shows(toStrictJson(exit.cause.args), {"No module named"})) {
        exit.cause = {"run.lacks_module", {{"cause", exit.cause}}};
    }
    return exit;
}

PostMortem::PostMortem(fs::path checkpoints) : m_checkpoints(std::move(checkpoints)), m_kernelKills(kernelKills()) {}

void PostMortem::noteFailedCheckpoint(std::int64_t bytes) {
    m_diskProblem = diskProblem(m_checkpoints);
    m_failedBytes = bytes;
}

ExitRecord PostMortem::explain(ExitRecord exit, int status, const std::deque<std::string>& lastLines) const {
    if (exit.outcome != ExitRecord::Outcome::Crashed) {
        return exit;
    }
    const bool wasKilled = endingSignal(status) == SIGKILL || anyShows(lastLines, {"SIGKILL", "signal 9", "(Killed)"});
    if (const std::string* line = memoryEvidence(lastLines)) {
        exit.cause = {"run.out_of_memory", {{"evidence", *line}}};
        exit.kind = exit_cause::OutOfMemory{};
    } else if (wasKilled && kernelKills() > m_kernelKills) {
        exit.cause = {"run.out_of_memory", {{"evidence", Message{"run.killed_by_kernel"}}}};
        exit.kind = exit_cause::OutOfMemory{};
    } else if (m_diskProblem || anyShows(lastLines, {"No space left on device", "Disk quota exceeded"})) {
        // The script may have meant another disk, and then the crash is its own.
        if (const Message problem = m_diskProblem ? m_diskProblem : diskProblem(m_checkpoints)) {
            exit = {.outcome = ExitRecord::Outcome::Lost,
                    .cause = {"run.disk_full", {{"cause", problem}}},
                    .kind = exit_cause::DiskFull{m_failedBytes + leastFreeBytes}};
        }
    } else if (const std::string* exception = lastException(lastLines);
               exception != nullptr && anyShows(lastLines, {"ChildFailedError"})) {
        // torchrun's own last line is a rule of equals signs.
        exit.cause.args["output"] = Message{"run.last_words", {{"line", *exception}}};
    }
    return exit;
}

} // namespace thresher
