#pragma once

#include "common/config/server_settings.h"
#include "common/os/process.h"

namespace thresher {

/// What a server's settings do to the commands that run on it.
class TrialSetup {
public:
    explicit TrialSetup(fs::path state) : m_state(std::move(state)) {}

    void configure(const ServerSettings& settings);
    [[nodiscard]] const ServerSettings& settings() const { return m_settings; }

    /// Adds the server's variables, then `assignments`, then the paths of the interpreter, programs and Python package.
    [[nodiscard]] Environment environment(Environment base, const std::vector<std::string>& assignments) const;
    /// Puts the set-up script first, if there is one. It cannot undo the choice of GPUs or lose our paths.
    [[nodiscard]] std::vector<std::string> command(const std::vector<std::string>& words) const;

    /// Where `thresher-train` is installed on request.
    [[nodiscard]] fs::path trainers() const { return m_state / "trainer"; }
    [[nodiscard]] fs::path currentTrainer() const { return trainers() / "current"; }
    [[nodiscard]] fs::path currentRclone() const { return m_state / "rclone/current"; }
    [[nodiscard]] fs::path currentUv() const { return m_state / "uv/current"; }
    /// The program that was sent here, or else the one beside this agent; empty if there is neither.
    [[nodiscard]] fs::path uv() const;
    /// The Python environments that runs have built.
    [[nodiscard]] fs::path environmentCache() const { return m_state / "python-environments"; }

private:
    [[nodiscard]] fs::path interpreterFolder() const { return m_state / "python"; }
    [[nodiscard]] std::string interpreterPath() const;
    [[nodiscard]] std::string programPath() const;

    fs::path m_state;
    ServerSettings m_settings;
};

/// The first part of every trial's PYTHONPATH.
std::string ownPythonPath();

/// What enters the Python environment that the config asks for, before a command; nothing if it asks for none.
std::vector<std::string> environmentPrefix(const Json& config);

/// What sources the `startup-hook.sh` of that code before a command; nothing if it has none.
std::vector<std::string> hookPrefix(const fs::path& code, const Json& config);

} // namespace thresher
