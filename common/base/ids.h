#pragma once

#include "common/base/fields.h"

#include <compare>
#include <cstdint>

namespace thresher {

/// Ids count from 1. Each kind is its own type, so they cannot be mixed up.
enum class ExperimentId : std::int64_t {};
enum class TrialId : std::int64_t {};

template <class Id>
    requires std::is_enum_v<Id>
constexpr std::int64_t numberOf(Id id) {
    return static_cast<std::int64_t>(id);
}

/// Milliseconds since the Unix epoch.
using Millis = std::int64_t;

/// One attempt at a trial. The grant counts the trial's holders, so two agents can never name the same run.
struct RunId {
    TrialId trial{};
    int grant = 0;
    int attempt = 0;

    auto operator<=>(const RunId&) const = default;
    [[nodiscard]] std::string text() const {
        return std::to_string(numberOf(trial)) + "." + std::to_string(grant) + "." + std::to_string(attempt);
    }
    THRESHER_FIELDS(RunId, trial, grant, attempt)
};

} // namespace thresher
