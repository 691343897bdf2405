#include "common/os/process.h"

#include "common/base/text.h"

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <pwd.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace thresher {
namespace {

std::vector<std::string> assignments(const Environment& environment) {
    std::vector<std::string> strings;
    strings.reserve(environment.size());
    for (const auto& [name, value] : environment) {
        strings.emplace_back(name).append("=").append(value);
    }
    return strings;
}

/// Runs between fork and exec in a process that may have had threads, so it must not allocate.
void arrangeDescriptors(std::vector<int>& wanted) {
    const int count = static_cast<int>(wanted.size());
    for (int& fd : wanted) {
        fd = ::fcntl(fd, F_DUPFD_CLOEXEC, count);
    }
    for (int target = 0; target < count; ++target) {
        ::dup2(wanted[target], target);
    }
    // Ours close on exec. This is for pipes from whoever started us, who would wait for them to close.
    constexpr int highestLikelyInherited = 256;
    for (int fd = count; fd < highestLikelyInherited; ++fd) {
        ::close(fd);
    }
}

void unblockSignals() {
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

} // namespace

Environment currentEnvironment() {
    Environment environment;
    for (char* const* entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text(*entry);
        if (const auto equals = text.find('='); equals != std::string_view::npos) {
            environment.emplace(text.substr(0, equals), text.substr(equals + 1));
        }
    }
    return environment;
}

ExecArray::ExecArray(std::vector<std::string> strings) : m_strings(std::move(strings)) {
    for (std::string& text : m_strings) {
        m_pointers.push_back(text.data());
    }
    m_pointers.push_back(nullptr);
}

ExecArray::ExecArray(const Environment& environment) : ExecArray(assignments(environment)) {}

void startDetached(const std::vector<std::string>& command, const Environment& environment, const fs::path& log,
                   const std::vector<int>& inherited) {
    if (::access(command.front().c_str(), X_OK) != 0) {
        failWithErrno(command.front());
    }
    const ExecArray arguments(command);
    const ExecArray variables(environment);
    const File input("/dev/null", O_RDONLY);
    const File output(log, O_WRONLY | O_CREAT | O_APPEND);
    std::vector<int> descriptors{input.descriptor(), output.descriptor(), output.descriptor()};
    descriptors.insert(descriptors.end(), inherited.begin(), inherited.end());

    // NOLINTBEGIN(*vfork*,*Vfork*,*unsafe-functions): copying this process twice was a sixth of all that a short trial
    // costs. The children make system calls alone, and change nothing that is used afterwards.
#ifdef __SANITIZE_ADDRESS__
    // AddressSanitizer keeps the way back from one vfork only, so this process would return into the child's `_exit`.
    const pid_t child = ::fork();
#else
    const pid_t child = ::vfork();
#endif
    if (child == 0) {
        ::setsid();
        // The second fork leaves the program to init, so that nobody here has to reap it.
        if (const pid_t grandchild = ::vfork(); grandchild != 0) {
            ::_exit(grandchild < 0 ? errno : 0);
        }
        arrangeDescriptors(descriptors);
        unblockSignals();
        if (::chdir("/") == 0) {
            ::execve(*arguments.get(), arguments.get(), variables.get());
        }
        ::_exit(127);
    }
    // NOLINTEND(*vfork*,*Vfork*,*unsafe-functions)
    if (child < 0) {
        failWithErrno(command.front());
    }
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    if (status != 0) {
        errno = WEXITSTATUS(status);
        failWithErrno(command.front());
    }
}

ChildProcess::ChildProcess(const std::vector<std::string>& command, const Environment& environment,
                           std::vector<int> descriptors) {
    const fs::path program = findProgram(command.front(), environment);
    if (program.empty()) {
        errno = ENOENT;
        failWithErrno(command.front());
    }
    const ExecArray arguments(command);
    const ExecArray variables(environment);
    m_pid = ::fork();
    if (m_pid == 0) {
        ::setsid();
        arrangeDescriptors(descriptors);
        unblockSignals();
        ::execve(program.c_str(), arguments.get(), variables.get());
        ::_exit(127);
    }
    if (m_pid < 0) {
        failWithErrno(program);
    }
}

ChildProcess::~ChildProcess() {
    // The child is not reaped before this, so its id cannot have passed to a stranger.
    ::kill(m_pid, SIGKILL);
    ::kill(-m_pid, SIGKILL);
    while (::waitpid(m_pid, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::succeeds() const {
    siginfo_t end{};
    while (::waitid(P_PID, m_pid, &end, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
    return end.si_code == CLD_EXITED && end.si_status == 0;
}

CommandResult runCommand(const std::vector<std::string>& command, const fs::path& input) {
    return runCommand(command, currentEnvironment(), File(input, O_RDONLY));
}

CommandResult runCommand(const std::vector<std::string>& command, const Environment& environment, const File& input,
                         int stop) {
    auto [ours, theirs] = socketPair();
    const ChildProcess child(command, environment, {input.descriptor(), theirs.get(), theirs.get()});
    theirs = {};
    std::string output;
    std::array<char, 4096> buffer{};
    for (;;) {
        std::array sources{pollfd{ours.get(), POLLIN, 0}, pollfd{stop, POLLIN, 0}};
        if (::poll(sources.data(), sources.size(), -1) < 0) {
            continue;
        }
        if (sources[1].revents != 0) {
            return {false, std::move(output)};
        }
        const auto count = ::read(ours.get(), buffer.data(), buffer.size());
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return {child.succeeds(), std::move(output)};
        }
        output.append(buffer.data(), std::max<ssize_t>(count, 0));
    }
}

int runInTerminal(const std::vector<std::string>& command, TerminalOptions options) {
    static pid_t child = 0;
    // Ctrl+C is for the command.
    std::ignore = stopSignal();
    const ExecArray arguments(command);
    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    if (options.sendsOutputAside) {
        ::posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    }
    const int error = ::posix_spawnp(&child, *arguments.get(), &actions, nullptr, arguments.get(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        errno = error;
        failWithErrno(command.front());
    }
    std::map<int, void (*)(int)> before;
    if (options.passesSignals) {
        before[SIGQUIT] = std::signal(SIGQUIT, SIG_IGN);
        for (const int number : {SIGTERM, SIGHUP}) {
            before[number] = std::signal(number, [](int caught) { ::kill(child, caught); });
        }
    }
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
    for (const auto& [number, handler] : before) {
        std::ignore = std::signal(number, handler);
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::string userName() {
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 16384> buffer{};
    ::getpwuid_r(::getuid(), &entry, buffer.data(), buffer.size(), &found);
    return found != nullptr ? found->pw_name : std::to_string(::getuid());
}

std::string hostName() {
    std::array<char, 256> host{};
    ::gethostname(host.data(), host.size() - 1);
    return host.data();
}

std::array<Descriptor, 2> socketPair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
        failWithErrno("socket pair");
    }
    for (const int end : ends) {
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

fs::path findProgram(const std::string& name, const Environment& environment) {
    if (name.find('/') != std::string::npos) {
        return ::access(name.c_str(), X_OK) == 0 ? name : "";
    }
    const std::string folders = environment.contains("PATH") ? environment.at("PATH") : "/usr/bin:/bin";
    for (const std::string& folder : fieldsOf(folders, ':')) {
        if (fs::path program = fs::path(folder) / name; ::access(program.c_str(), X_OK) == 0) {
            return program;
        }
    }
    return {};
}

fs::path expandHome(const std::string& path) {
    const char* home = std::getenv("HOME");
    return home != nullptr && (path == "~" || path.starts_with("~/")) ? home + path.substr(1) : path;
}

Waker::Waker() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) {
        failWithErrno("pipe");
    }
    for (const int end : ends) {
        ::fcntl(end, F_SETFD, FD_CLOEXEC);
        ::fcntl(end, F_SETFL, O_NONBLOCK);
    }
    m_read = Descriptor(ends[0]);
    m_write = Descriptor(ends[1]);
}

void Waker::wake() const noexcept {
    const int saved = errno;
    // A full pipe wakes the reader just as well.
    [[maybe_unused]] const auto written = ::write(m_write.get(), "", 1);
    errno = saved;
}

bool Waker::take() const {
    std::array<char, 4096> bytes{};
    return ::read(m_read.get(), bytes.data(), bytes.size()) > 0;
}

const Waker& stopSignal() {
    static const Waker waker;
    for (const int number : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(number, [](int) { waker.wake(); });
    }
    return waker;
}

} // namespace thresher
