#pragma once

#include "agentd/runs/linux_files.h"

namespace thresher {

/// Checks that a run can start here, prepares its folder, and starts its supervisor.
class SupervisorLauncher final : public Launcher {
public:
    SupervisorLauncher(fs::path state, LinuxHost& host, LinuxFiles& files, SupervisedRuns& runs,
                       const LookSchedule& looks)
        : m_state(std::move(state)), m_host(host), m_files(files), m_runs(runs), m_looks(looks) {}

    void launch(const RunSpec& spec, const Directive& directive) override;
    [[nodiscard]] bool hasLaunched() const { return m_hasLaunched; }

private:
    void start(const RunSpec& spec, const Directive& directive, const std::vector<File>& claims);
    [[nodiscard]] Environment inheritedBy(const RunSpec& spec) const;
    [[nodiscard]] Environment variablesFor(const RunSpec& spec, const Environment& inherited) const;

    fs::path m_state;
    LinuxHost& m_host;
    LinuxFiles& m_files;
    SupervisedRuns& m_runs;
    const LookSchedule& m_looks;
    bool m_hasLaunched = false;
};

} // namespace thresher
