#pragma once

#include "common/config/output_areas.h"
#include "common/os/places.h"
#include "common/wire/run_spec.h"

#include <map>

/// What the agent and a run's supervisor agree on.
namespace thresher {

struct RunFolder {
    fs::path root;

    [[nodiscard]] fs::path launch() const { return root / "launch"; }
    [[nodiscard]] fs::path journal() const { return root / "journal"; }
    /// Held for as long as the supervisor lives.
    [[nodiscard]] fs::path lock() const { return runLock(root); }
    /// The position before which the journal has been dropped.
    [[nodiscard]] fs::path trimmed() const { return root / "trimmed"; }
    [[nodiscard]] fs::path supervisorLog() const { return root / "supervisor.log"; }
    [[nodiscard]] fs::path mark() const { return root / "mark"; }
    /// There if the folder is a copy. The run's processes and containers are then the original's.
    [[nodiscard]] fs::path copied() const { return root / "copied"; }
    [[nodiscard]] fs::path info() const { return root / "info.json"; }
    /// The exit of a run that has outputs, which the agent journals once it has stored them.
    [[nodiscard]] fs::path ending() const { return root / "ending"; }
    /// What the agent has stored of it.
    [[nodiscard]] fs::path kept() const { return root / "kept"; }
    /// The exit that the supervisor has journalled, for when that record is damaged.
    [[nodiscard]] fs::path spareExit() const { return root / "exit"; }
    /// The files in `scratch` that are no outputs for as long as they stay as they are.
    [[nodiscard]] fs::path baseline() const { return root / "baseline"; }
    /// The record of the checkpoint that `outputFolder` is to become.
    [[nodiscard]] fs::path outputCheckpoint() const { return root / "output-checkpoint"; }

    /// Where a path in a set of outputs lies in the run's folder.
    [[nodiscard]] fs::path place(std::string_view name) const {
        const OutputArea& area = *outputAreaOf(name);
        return scratch() / (std::string(area.folder) += name.substr(area.name.size()));
    }
    [[nodiscard]] fs::path work() const { return place("code/").parent_path(); }
    [[nodiscard]] fs::path outputFolder() const { return place("output/").parent_path(); }
    [[nodiscard]] fs::path tensorboard() const { return place("tensorboard/").parent_path(); }
    /// Where the script puts media, for the supervisor to take.
    [[nodiscard]] fs::path mediaInbox() const { return scratch() / "media"; }
    /// Runs its arguments as the worker was run. `thresher shell` knows this name.
    [[nodiscard]] fs::path entrance() const { return scratch() / "enter.sh"; }
    /// Ends its containers, where they are not among its own processes.
    [[nodiscard]] fs::path containerEnder() const { return root / "end-containers.sh"; }
    [[nodiscard]] fs::path scratch() const { return root / "work"; }
};

/// The supervisor inherits the run's lock and its listening socket, so neither is ever unheld while it starts.
inline constexpr int inheritedLock = 3;
inline constexpr int inheritedSocket = 4;
/// After them come the claims on its GPUs, which thus last as long as the run, with or without the agent.
inline constexpr int firstInheritedClaim = 5;

/// In the environment of every process of a run, so that they can be found without their supervisor.
inline constexpr const char* markVariable = "THRESHER_RUN_MARK";

inline std::string markAssignment(const std::string& mark) {
    return std::string(markVariable) + "=" + mark;
}

struct Launch {
    RunSpec spec;
    Directive directive;
    std::string code;
    std::string checkpoints;
    /// Added to the supervisor's own environment for the worker.
    std::map<std::string, std::string> variables;
    std::vector<std::string> gpuUuids;
    int claims = 0;
    std::string agentId;
    std::string interface;
    /// What the command runs under: the server's `setup`, the container, and the code's `startup-hook.sh`.
    std::vector<std::string> prefix;
    /// For a container: the server's `containers`, and the names of the variables that the user has asked for.
    std::string runtime;
    std::vector<std::string> ownVariables;
    bool hasStartupHook = false;
    /// Whether `thresher.plain` watches the script.
    bool isPlain = false;
    /// For the config's `environment.requirements`: the agent's environments, and its uv if it has one.
    std::string environmentCache;
    std::string uv;
    THRESHER_FIELDS(Launch, spec, directive, code, checkpoints, variables, gpuUuids, claims, agentId, interface, prefix,
                    runtime, ownVariables, hasStartupHook, isPlain, environmentCache, uv)
};

} // namespace thresher
