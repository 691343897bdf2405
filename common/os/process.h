#pragma once

#include "common/os/files.h"

#include <array>
#include <map>
#include <vector>

/// Starting programs. This rests on the system's own calls: reproc cannot give a child a session or further
/// descriptors, and Boost.Process would run these same calls from its hooks.
namespace thresher {

using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();

/// Strings as the null-ended array that `exec` takes.
class ExecArray {
public:
    explicit ExecArray(std::vector<std::string> strings);
    explicit ExecArray(const Environment& environment);
    ExecArray(const ExecArray&) = delete;
    ExecArray& operator=(const ExecArray&) = delete;

    [[nodiscard]] char* const* get() const { return m_pointers.data(); }

private:
    std::vector<std::string> m_strings;
    std::vector<char*> m_pointers;
};

/// Starts a program in a session of its own, so that it outlives the caller and its terminal. Its output is appended
/// to `log`. `inherited` become its descriptors 3, 4, and so on.
void startDetached(const std::vector<std::string>& command, const Environment& environment, const fs::path& log,
                   const std::vector<int>& inherited = {});

/// A program that is ours to end. It has a session of its own, and so no terminal to prompt on.
class ChildProcess {
public:
    /// The program is looked for on the PATH of `environment`. `descriptors` become its 0, 1 and 2.
    ChildProcess(const std::vector<std::string>& command, const Environment& environment, std::vector<int> descriptors);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Kills its process group.
    ~ChildProcess();

    /// Waits for its end, and gives whether that was a success.
    [[nodiscard]] bool succeeds() const;

private:
    int m_pid = 0;
};

struct CommandResult {
    bool hasSucceeded = false;
    /// Standard output and standard error, as they came.
    std::string output;
};

CommandResult runCommand(const std::vector<std::string>& command, const fs::path& input = "/dev/null");
/// The command is killed once the descriptor `stop` turns readable.
CommandResult runCommand(const std::vector<std::string>& command, const Environment& environment, const File& input,
                         int stop = -1);

struct TerminalOptions {
    /// SIGTERM and SIGHUP go on to the command, and the terminal's SIGQUIT ends only that.
    bool passesSignals = false;
    /// The command's standard output is this program's standard error.
    bool sendsOutputAside = false;
};

/// Runs the command on this program's terminal, and gives its exit status as a shell would.
int runInTerminal(const std::vector<std::string>& command, TerminalOptions options = {});

/// The login name of the user who runs this program.
std::string userName();
std::string hostName();

/// The two ends of a stream socket.
std::array<Descriptor, 2> socketPair();

/// The program on that PATH; empty if there is none.
fs::path findProgram(const std::string& name, const Environment& environment);

/// With a leading `~` replaced by this user's home.
fs::path expandHome(const std::string& path);

/// Wakes a poll loop from another thread or a signal handler.
class Waker {
public:
    Waker();
    void wake() const noexcept;
    /// Whether `wake` was called since the last call.
    [[nodiscard]] bool take() const;
    [[nodiscard]] int descriptor() const { return m_read.get(); }

private:
    Descriptor m_read;
    Descriptor m_write;
};

/// From the first call on, SIGINT and SIGTERM wake this instead of ending the process.
const Waker& stopSignal();

} // namespace thresher
