#pragma once

#include "common/base/ids.h"

namespace thresher {

/// Steps may repeat, fall or be negative. The value is kept bit for bit.
struct Point {
    std::int64_t step = 0;
    Millis time = 0;
    double value = 0;
};

using Points = Packed<Point>;

} // namespace thresher
