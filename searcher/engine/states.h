#pragma once

#include "common/base/fields.h"

namespace thresher {

enum class ExperimentState : std::uint8_t { Active, Paused, Stopping, Completed, Canceled, Failed };
constexpr auto enumNames(ExperimentState /*state*/) {
    return std::array{"active", "paused", "stopping", "completed", "canceled", "failed"};
}

/// `Stopped` is by the searcher, and is no failure.
enum class TrialState : std::uint8_t { Queued, Running, Paused, Stopped, Completed, Canceled, Failed };
constexpr auto enumNames(TrialState /*state*/) {
    return std::array{"queued", "running", "paused", "stopped", "completed", "canceled", "failed"};
}

constexpr bool hasEnded(ExperimentState state) {
    return state >= ExperimentState::Completed;
}

constexpr bool hasEnded(TrialState state) {
    return state >= TrialState::Stopped;
}

} // namespace thresher
