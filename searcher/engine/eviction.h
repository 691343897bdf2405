#pragma once

#include "common/base/message.h"

namespace thresher {

/// Why a run should save and exit although its trial has work.
struct Eviction {
    enum class Urgency : std::uint8_t {
        /// The scheduler has a better use for the slots.
        Patient,
        /// The server is closed to trials, so a script that cannot be asked to save is not waited for.
        Urgent,
        /// As urgent, and somebody waits for the slots: a colleague, or a shutdown.
        Awaited,
    };

    Message reason;
    Urgency urgency = Urgency::Patient;

    bool operator==(const Eviction&) const = default;
};

} // namespace thresher
