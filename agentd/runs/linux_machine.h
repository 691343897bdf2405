#pragma once

#include "agentd/runs/state_files.h"
#include "agentd/runs/supervisor_launcher.h"

namespace thresher {

class SystemClock final : public AgentClock {
public:
    [[nodiscard]] Millis steadyTime() const override { return steadyClock(); }
    [[nodiscard]] Millis wallTime() const override { return wallClock(); }
};

/// The parts of the real Machine, all kept in one state folder. Each may use those before it.
struct LinuxMachine {
    LinuxMachine(const fs::path& state, const LinuxHost::Options& options)
        : stateFiles(state), runs(state, LinuxFiles::checkpointsIn(state), looks), host(state, options, runs, looks),
          files(state, stateFiles, host, looks), launcher(state, host, files, runs, looks) {
        if (options.isPilot) {
            files.shelf().trustNeighbours();
        }
    }

    [[nodiscard]] Machine seams() { return {clock, stateFiles, stateFiles, host, launcher, runs, files, host}; }

    SystemClock clock;
    LookSchedule looks;
    StateFiles stateFiles;
    SupervisedRuns runs;
    LinuxHost host;
    LinuxFiles files;
    SupervisorLauncher launcher;
};

} // namespace thresher
