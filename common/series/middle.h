#pragma once

#include <cstdint>
#include <vector>

namespace thresher {

struct PlacedValue {
    double x = 0;
    double value = 0;
};

/// Where most of several curves lie at one place. A few that diverge hardly move it.
struct Middle {
    double x = 0;
    /// Of the finite values. Without any, the others are NaN.
    std::int64_t count = 0;
    double median = 0;
    /// The median absolute deviation to each side, scaled to equal the standard deviation of normal noise, and no
    /// further than the values reach.
    double lower = 0;
    double upper = 0;
};

/// At each x that any of the curves has. A curve counts from its first point to its last, and is interpolated between
/// its points. Of a repeated x, the last value counts.
std::vector<Middle> middlesOf(std::vector<std::vector<PlacedValue>> curves);

} // namespace thresher
