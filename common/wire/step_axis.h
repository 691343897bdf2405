#pragma once

#include "common/base/fields.h"

namespace thresher {

/// What the `step` of a metric's points counts. `Count` is the number of its reports so far.
enum class StepAxis : std::uint8_t { Step, Epoch, Count, Second };
constexpr auto enumNames(StepAxis /*axis*/) {
    return std::array{"step", "epoch", "count", "second"};
}

/// The group in which a supervisor records what its run uses of the machine. Steps are seconds of running.
inline constexpr const char* machineGroup = "machine";

/// A script may have a group of that name too.
inline bool isOfMachine(const std::string& group, const std::string& metric) {
    return group == machineGroup &&
           (metric == "cpu_cores" || metric == "memory_mb" || metric == "gpu_memory_mb" || metric == "gpu_percent");
}

/// By the metric's name.
using StepAxes = std::map<std::string, StepAxis>;

inline StepAxis axisOf(const StepAxes& axes, const std::string& metric) {
    const auto found = axes.find(metric);
    return found == axes.end() ? StepAxis::Step : found->second;
}

inline StepAxis axisOf(const StepAxes& axes, const std::string& group, const std::string& metric) {
    return isOfMachine(group, metric) ? StepAxis::Second : axisOf(axes, metric);
}

} // namespace thresher
