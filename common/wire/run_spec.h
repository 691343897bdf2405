#pragma once

#include "common/ids.h"

namespace thresher {

enum class SlotKind : std::uint8_t { Cpu, Gpu };
constexpr auto enumNames(SlotKind /*kind*/) {
    return std::array{"cpu", "gpu"};
}

/// What should be true of a run now. It replaces the one before, so repeating it is harmless.
struct Directive {
    enum class Stop : std::uint8_t {
        No,
        /// Asked to save and exit; it will be resumed.
        Pause,
        /// Asked to save and exit for good. A script that cannot be asked gets SIGTERM.
        End,
        Kill,
    };
    friend constexpr auto enumNames(Stop /*stop*/) { return std::array{"no", "pause", "end", "kill"}; }

    /// The length to train to; 0 when there is nothing to do, or the script decides.
    std::int64_t target = 0;
    /// The length of the newest result that the searcher has ruled on.
    std::int64_t judged = 0;
    Stop stop = Stop::No;
    std::optional<double> experimentBest;

    bool operator==(const Directive&) const = default;
    THRESHER_FIELDS(Directive, target, judged, stop, experimentBest)
};

/// All that an agent needs to start a run.
struct RunSpec {
    RunId id;
    ExperimentId experiment{};
    /// The SHA-256 of the code's archive.
    std::string snapshot;
    std::vector<std::string> command;
    /// `NAME=value`
    std::vector<std::string> variables;
    std::vector<int> slots;
    Json config;
    Json hparams;
    std::int64_t seed = 0;
    /// Empty for a fresh start.
    std::string checkpoint;
    std::int64_t stepsCompleted = 0;
    /// 0 when the config gives no length.
    std::int64_t fullLength = 0;
    std::string unit;
    std::string metric;
    bool smallerIsBetter = true;
    std::int64_t preemptionTimeoutSeconds = 0;
    THRESHER_FIELDS(RunSpec, id, experiment, snapshot, command, variables, slots, config, hparams, seed, checkpoint,
                    stepsCompleted, fullLength, unit, metric, smallerIsBetter, preemptionTimeoutSeconds)
};

} // namespace thresher
