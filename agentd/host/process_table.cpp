#include "agentd/host/process_table.h"

#include "common/base/message.h"
#include "common/base/text.h"
#include "common/os/crypto.h"
#include "common/os/files.h"

#include <charconv>
#include <csignal>
#include <map>
#include <set>

#include <pwd.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

namespace thresher {
namespace {

pid_t leadingNumber(std::string_view text) {
    pid_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// Calls `visit` with each process and the contents of its file `name` in /proc.
template <class Visit>
void forEachProcess(const char* name, Visit visit) {
    for (const auto& entry : fs::directory_iterator("/proc")) {
        const pid_t pid = leadingNumber(entry.path().filename().native());
        try {
            if (pid > 0) {
                visit(pid, readFile(entry.path() / name));
            }
        } catch (const Failure&) {
            continue; // It has just ended, or is somebody else's.
        }
    }
}

bool holdsAssignment(const std::string& environment, const std::string& assignment) {
    return ('\0' + environment).find('\0' + assignment + '\0') != std::string::npos;
}

/// The mark is a soft limit on file locks. Linux has not enforced that limit since 2.4, so no program has reason to
/// change it, and it passes through every fork and exec. It has 60 random bits, and so is no stranger's.
rlim_t limitFor(const std::string& assignment) {
    constexpr std::size_t digits = 15;
    return (rlim_t{1} << 60U) | std::stoull(Sha256().add(assignment).hex().substr(0, digits), nullptr, 16);
}

bool hasLimit(pid_t pid, rlim_t wanted) {
    rlimit limit{};
    return ::prlimit(pid, RLIMIT_LOCKS, nullptr, &limit) == 0 && limit.rlim_cur == wanted;
}

std::string processFile(int pid, const char* name) {
    try {
        return readFile(fs::path("/proc") / std::to_string(pid) / name);
    } catch (const Failure&) {
        return {}; // The process has just ended, or is somebody else's.
    }
}

/// From "pid (name) state parent …", where the name may hold anything.
pid_t parentIn(std::string_view stat) {
    return leadingNumber(stat.substr(std::min(stat.rfind(')') + std::string_view(") S ").size(), stat.size())));
}

/// Each comes before its own children.
std::vector<pid_t> descendantsOf(pid_t root) {
    std::multimap<pid_t, pid_t> children;
    forEachProcess("stat", [&](pid_t pid, const std::string& stat) { children.emplace(parentIn(stat), pid); });
    std::vector<pid_t> found;
    for (std::vector<pid_t> parents{root}; !parents.empty();) {
        const auto [first, last] = children.equal_range(parents.back());
        parents.pop_back();
        for (auto child = first; child != last; ++child) {
            found.push_back(child->second);
            parents.push_back(child->second);
        }
        children.erase(first, last);
    }
    return found;
}

/// Its own time, unless `isOnlyReaper`, and that of the children that it has waited for.
double cpuSecondsOf(pid_t pid, bool isOnlyReaper) {
    const std::string stat = processFile(pid, "stat");
    const std::vector<std::string> fields = fieldsOf(stat.substr(std::min(stat.rfind(") "), stat.size())), ' ');
    // Counted from the name: user and system time, and then the same of its children.
    constexpr std::size_t first = 12;
    double ticks = 0;
    for (std::size_t index = first + (isOnlyReaper ? 2 : 0); index < std::min(first + 4, fields.size()); ++index) {
        ticks += std::strtod(fields[index].c_str(), nullptr);
    }
    return ticks / static_cast<double>(::sysconf(_SC_CLK_TCK));
}

std::int64_t memoryOf(pid_t pid) {
    constexpr std::string_view name = "\nPss:";
    const std::string sums = processFile(pid, "smaps_rollup");
    const auto at = sums.find(name);
    return at == std::string::npos ? 0 : 1024 * std::strtoll(&sums[at + name.size()], nullptr, 10);
}

} // namespace

void signalDescendants(int signal) {
    for (const pid_t pid : descendantsOf(::getpid())) {
        ::kill(pid, signal);
    }
}

ProcessUsage usageOfProcesses(int root, const std::string& assignment) {
    const std::vector<pid_t> descendants = descendantsOf(root == 0 ? ::getpid() : root);
    std::set<pid_t> all(descendants.begin(), descendants.end());
    if (root != 0) {
        all.insert(root);
    } else if (!assignment.empty()) {
        forEachProcess("environ", [&](pid_t pid, const std::string& environment) {
            if (pid != ::getpid() && holdsAssignment(environment, assignment)) {
                all.insert(pid);
            }
        });
    }
    ProcessUsage usage{.cpuSeconds = root == 0 ? cpuSecondsOf(::getpid(), true) : 0};
    for (const pid_t pid : all) {
        usage.cpuSeconds += cpuSecondsOf(pid, false);
        usage.bytes += memoryOf(pid);
    }
    return usage;
}

void markThisProcess(const std::string& assignment) {
    rlimit limit{};
    if (::getrlimit(RLIMIT_LOCKS, &limit) == 0) {
        limit.rlim_cur = limitFor(assignment);
        // Under a lower hard limit this fails, and leaves only the environment to go by.
        ::setrlimit(RLIMIT_LOCKS, &limit);
    }
}

bool isMarked(int pid, const std::string& assignment) {
    return pid > 0 && (hasLimit(pid, limitFor(assignment)) || holdsAssignment(processFile(pid, "environ"), assignment));
}

ProcessOwner ownerOfProcess(int pid) {
    return {ownerOfFile("/proc/" + std::to_string(pid)), lastLineOf(processFile(pid, "comm"))};
}

std::vector<CommandLine> lineageOf(int pid) {
    std::vector<CommandLine> lineage;
    for (; pid > 0; pid = parentIn(processFile(pid, "stat"))) {
        lineage.push_back(fieldsOf(processFile(pid, "cmdline"), '\0'));
    }
    return lineage;
}

std::string ownerOfFile(const std::string& path) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0) {
        return {};
    }
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    ::getpwuid_r(status.st_uid, &entry, strings.data(), strings.size(), &found);
    return found != nullptr ? found->pw_name : "uid " + std::to_string(status.st_uid);
}

int killMarked(const std::string& assignment) {
    int found = 0;
    forEachProcess("stat", [&](pid_t pid, const std::string& stat) {
        // A zombie gets the signal too, since its other threads may live. Init may never reap it, so it does not count.
        if (pid != ::getpid() && isMarked(pid, assignment) && ::kill(pid, SIGKILL) == 0) {
            found += std::string_view(stat).substr(stat.rfind(')') + 1).starts_with(" Z") ? 0 : 1;
        }
    });
    return found;
}

} // namespace thresher
