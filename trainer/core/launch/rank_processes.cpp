#include "trainer/core/launch/rank_processes.h"

#include "trainer/core/launch/rank_marker.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace thresher::core {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds lookInterval{50};
constexpr std::chrono::seconds timeToEnd{5};

volatile std::sig_atomic_t signalToPassOn = 0;

/// One of a rank's two outputs.
struct MarkedPipe {
    int descriptor;
    std::ostream* target;
    RankMarker marker;

    /// False if there was nothing to read.
    bool copySome() {
        std::array<char, 1U << 16U> bytes{};
        const auto count = descriptor < 0 ? -1 : ::read(descriptor, bytes.data(), bytes.size());
        if (count == 0) {
            ::close(std::exchange(descriptor, -1));
        } else if (count > 0) {
            *target << marker.add({bytes.data(), static_cast<std::size_t>(count)}) << std::flush;
        }
        return count > 0;
    }
};

struct RankProcess {
    int rank;
    pid_t id;
    std::array<MarkedPipe, 2> outputs;
    std::optional<int> status;
    /// The last signal that the launcher sent to the rank.
    int sentSignal = 0;

    [[nodiscard]] const std::string& lastWords() const { return outputs[1].marker.lastLine(); }

    /// Whether the rank only followed another: it was ended from here, or a collective failed under it.
    [[nodiscard]] bool isBystander() const {
        return (WIFSIGNALED(*status) && WTERMSIG(*status) == sentSignal) ||
               lastWords().find(" by peer") != std::string::npos;
    }
};

/// Gives the status to exit with.
int explainFailure(const RankProcess& rank) {
    const int status = *rank.status;
    std::string cause = rank.lastWords().empty() ? "failed" : rank.lastWords();
    if (WIFSIGNALED(status)) {
        const int number = WTERMSIG(status);
        const bool gaveReason = number == SIGABRT && !rank.lastWords().empty();
        cause = "killed by signal " + std::to_string(number) + " (" + ::strsignal(number) + ")" +
                (gaveReason ? ": " + cause : "");
    }
    std::cerr << RankMarker(rank.rank).add(cause + '\n') << std::flush;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

[[noreturn]] void becomeRank(const RankStart& start) {
    // Only one thread runs this early in `main`, so the child of a fork may allocate.
    for (const auto& [name, value] : start.variables) {
        ::setenv(name.c_str(), value.c_str(), 1);
    }
    std::vector<char*> arguments;
    std::ifstream commandLine("/proc/self/cmdline");
    for (std::string argument; std::getline(commandLine, argument, '\0');) {
        arguments.push_back(::strdup(argument.c_str()));
    }
    arguments.push_back(nullptr);
    commandLine.close();
    // By its real name, which `ps` and `nvidia-smi` then show.
    std::error_code ignored;
    ::execv(std::filesystem::read_symlink("/proc/self/exe", ignored).c_str(), arguments.data());
    std::perror("The program cannot start itself again");
    ::_exit(1);
}

RankProcess startRank(const RankStart& start) {
    std::array<int, 2> output{};
    std::array<int, 2> errors{};
    const bool hasPipes = ::pipe2(output.data(), O_CLOEXEC) == 0 && ::pipe2(errors.data(), O_CLOEXEC) == 0;
    const pid_t id = hasPipes ? ::fork() : -1;
    if (id < 0) {
        throw std::system_error(errno, std::generic_category(), "Cannot start rank " + std::to_string(start.rank));
    }
    if (id == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::dup2(output[1], STDOUT_FILENO);
        ::dup2(errors[1], STDERR_FILENO);
        becomeRank(start);
    }
    for (const auto& [reading, writing] : {output, errors}) {
        ::fcntl(reading, F_SETFL, O_NONBLOCK);
        ::close(writing);
    }
    return {start.rank,
            id,
            {{{output[0], &std::cout, RankMarker(start.rank)}, {errors[0], &std::cerr, RankMarker(start.rank)}}}};
}

class RankWatcher {
public:
    explicit RankWatcher(const std::vector<RankStart>& ranks) {
        std::ranges::transform(ranks, std::back_inserter(m_ranks), startRank);
        for (const int number : {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2}) {
            std::ignore = std::signal(number, [](int received) { signalToPassOn = received; });
        }
    }

    int runToEnd() {
        while (!std::ranges::all_of(m_ranks, [](const RankProcess& rank) { return rank.status.has_value(); })) {
            copyOutput();
            noteExits();
            if (const int number = signalToPassOn; number != 0) {
                signalToPassOn = 0;
                signalAll(number);
            }
            if (!m_failures.empty()) {
                endTheRest();
            }
        }
        for (RankProcess& rank : m_ranks) {
            for (MarkedPipe& pipe : rank.outputs) {
                // A rank's own children may hold the pipe open, and go on writing.
                for (int reads = 0; reads < 16 && pipe.copySome(); ++reads) {
                }
                *pipe.target << pipe.marker.finish() << std::flush;
            }
        }
        std::ranges::stable_partition(m_failures, [](const RankProcess* rank) { return !rank->isBystander(); });
        return m_failures.empty() ? 0 : explainFailure(*m_failures.front());
    }

private:
    void copyOutput() {
        std::vector<pollfd> sources;
        for (const RankProcess& rank : m_ranks) {
            for (const MarkedPipe& pipe : rank.outputs) {
                sources.push_back({pipe.descriptor, POLLIN, 0});
            }
        }
        ::poll(sources.data(), sources.size(), lookInterval.count());
        const bool showsUnfinished = Clock::now() >= m_shownAt + lookInterval;
        m_shownAt = showsUnfinished ? Clock::now() : m_shownAt;
        for (RankProcess& rank : m_ranks) {
            for (MarkedPipe& pipe : rank.outputs) {
                if (showsUnfinished) {
                    *pipe.target << pipe.marker.showUnfinished() << std::flush;
                }
                pipe.copySome();
            }
        }
    }

    void noteExits() {
        for (RankProcess& rank : m_ranks) {
            if (int status = 0; !rank.status && ::waitpid(rank.id, &status, WNOHANG) == rank.id) {
                rank.status = status;
                if (status != 0) {
                    m_failures.push_back(&rank);
                }
            }
        }
    }

    void endTheRest() {
        if (!m_killAt) {
            m_killAt = Clock::now() + timeToEnd;
            signalAll(SIGTERM);
        } else if (Clock::now() >= *m_killAt) {
            signalAll(SIGKILL);
        }
    }

    void signalAll(int number) {
        for (RankProcess& rank : m_ranks) {
            if (!rank.status) {
                ::kill(rank.id, number);
                rank.sentSignal = number;
            }
        }
    }

    std::vector<RankProcess> m_ranks;
    /// In the order in which they were seen.
    std::vector<const RankProcess*> m_failures;
    Clock::time_point m_shownAt;
    std::optional<Clock::time_point> m_killAt;
};

} // namespace

int runRanks(const std::vector<RankStart>& ranks) {
    return RankWatcher(ranks).runToEnd();
}

} // namespace thresher::core
