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

private:
    [[nodiscard]] fs::path interpreterFolder() const { return m_state / "python"; }
    [[nodiscard]] std::string interpreterPath() const;
    [[nodiscard]] std::string programPath() const;

    fs::path m_state;
    ServerSettings m_settings;
};

/// What sources the `startup-hook.sh` of that code before a command; nothing if it has none.
std::vector<std::string> hookPrefix(const fs::path& code, const Json& config);

} // namespace thresher
