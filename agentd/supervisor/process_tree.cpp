#include "agentd/supervisor/process_tree.h"

#include "agentd/host/process_table.h"
#include "common/base/message.h"
#include "common/os/clock.h"

#include <csignal>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr Millis grace = 5000;
/// A process may fork between our look at the tree and our signal.
constexpr Millis killAgainAfter = 50;

struct Pipe {
    Descriptor reading;
    Descriptor writing;
};

Pipe makePipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
        failWithErrno("pipe");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

} // namespace

ProcessTree::ProcessTree(const std::vector<std::string>& command, const Environment& environment,
                         const fs::path& folder) {
    const ExecArray arguments(command);
    const ExecArray variables(environment);
    Pipe output = makePipe();
    Pipe errors = makePipe();
    Pipe execError = makePipe();
    m_command = ::fork();
    if (m_command < 0) {
        failWithErrno(command.front());
    }
    if (m_command == 0) {
        // Its own group, so that a script's `kill 0` spares the supervisor.
        ::setpgid(0, 0);
        ::dup2(output.writing.get(), STDOUT_FILENO);
        ::dup2(errors.writing.get(), STDERR_FILENO);
        for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGCHLD}) {
            std::ignore = std::signal(number, SIG_DFL);
        }
        // execvp searches the PATH of the environment that is current.
        environ = const_cast<char**>(variables.get());
        if (::chdir(folder.c_str()) == 0) {
            ::execvp(*arguments.get(), arguments.get());
        }
        const int error = errno;
        ::_exit(::write(execError.writing.get(), &error, sizeof error) > 0 ? 127 : 126);
    }
    execError.writing = {};
    if (int error = 0; TEMP_FAILURE_RETRY(::read(execError.reading.get(), &error, sizeof error)) > 0) {
        throw CannotExecute(command.front(), std::generic_category().message(error));
    }
    m_outputs = {std::move(output.reading), std::move(errors.reading)};
    for (const Descriptor& end : m_outputs) {
        ::fcntl(end.get(), F_SETFL, O_NONBLOCK);
    }
}

void ProcessTree::terminate() {
    if (!m_killAt) {
        m_wasInterrupted = !m_status;
        m_killAt = steadyClock() + grace;
        signalDescendants(SIGTERM);
        // A process that has been stopped handles it only once it runs again.
        signalDescendants(SIGCONT);
    }
}

bool ProcessTree::tend() {
    int status = 0;
    pid_t child = 0;
    while ((child = ::waitpid(-1, &status, WNOHANG)) > 0) {
        if (child == m_command) {
            m_status = status;
        }
    }
    if (child < 0 && errno == ECHILD) {
        return true;
    }
    if (m_status) {
        terminate();
    }
    if (m_killAt && *m_killAt <= steadyClock()) {
        signalDescendants(SIGKILL);
        m_killAt = steadyClock() + killAgainAfter;
    }
    return false;
}

} // namespace thresher
