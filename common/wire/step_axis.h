#pragma once

#include "common/base/fields.h"

namespace thresher {

/// What the `step` of a metric's points counts. `Count` is the number of its reports so far.
enum class StepAxis : std::uint8_t { Step, Epoch, Count };
constexpr auto enumNames(StepAxis /*axis*/) {
    return std::array{"step", "epoch", "count"};
}

/// By the metric's name.
using StepAxes = std::map<std::string, StepAxis>;

inline StepAxis axisOf(const StepAxes& axes, const std::string& metric) {
    const auto found = axes.find(metric);
    return found == axes.end() ? StepAxis::Step : found->second;
}

} // namespace thresher
