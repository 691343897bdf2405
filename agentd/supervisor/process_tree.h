#pragma once

#include "common/base/ids.h"
#include "common/base/message.h"
#include "common/os/process.h"

namespace thresher {

class CannotExecute : public Failure {
public:
    CannotExecute(const std::string& program, const std::string& cause)
        : Failure({"run.cannot_execute", {{"program", program}, {"cause", cause}}}, false) {}
};

/// A run's command and all that it starts. The process must be a subreaper, and have no other children.
class ProcessTree {
public:
    /// Throws CannotExecute if the command is missing, or no program.
    ProcessTree(const std::vector<std::string>& command, const Environment& environment, const fs::path& folder);

    /// The reading ends of its standard output and standard error.
    [[nodiscard]] std::array<Descriptor, 2>& outputs() { return m_outputs; }

    /// SIGTERM to all, and SIGKILL to those that are left a few seconds later.
    void terminate();
    /// Reaps, ends what the command leaves behind, and sends SIGKILL when it is due. True once no process is left.
    bool tend();

    /// On the steady clock: when `tend` has work even if no child exits.
    [[nodiscard]] std::optional<Millis> due() const { return m_killAt; }
    /// Whether `terminate` came before the command's own exit.
    [[nodiscard]] bool wasInterrupted() const { return m_wasInterrupted; }
    /// The command's status, as `waitpid` gives it.
    [[nodiscard]] int status() const { return m_status.value_or(0); }

private:
    int m_command = 0;
    std::array<Descriptor, 2> m_outputs;
    std::optional<int> m_status;
    std::optional<Millis> m_killAt;
    bool m_wasInterrupted = false;
};

} // namespace thresher
