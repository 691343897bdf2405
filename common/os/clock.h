#pragma once

#include "common/base/ids.h"

#include <chrono>

namespace thresher {

inline Millis wallClock() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

/// For time-outs: never jumps.
inline Millis steadyClock() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(steady_clock::now().time_since_epoch()).count();
}

} // namespace thresher
