#pragma once

#include <cstddef>
#include <cstdint>

/// The limits that more than one program must agree on. docs/limits.md lists them with all others.
namespace thresher {

inline constexpr std::int64_t largestConfig = std::int64_t{4} << 20U;
inline constexpr std::int64_t largestMessage = std::int64_t{256} << 20U;
/// The nesting of maps and lists in a message or a worker's request, which leaves room around the deepest config.
inline constexpr std::size_t deepestMessage = 200;
inline constexpr std::size_t longestMetricName = 1000;
inline constexpr std::size_t mostMetricNames = 100'000;
/// The output files of one run. Any more stay on the disk, but cannot be listed or fetched.
inline constexpr std::size_t mostListedOutputs = 200'000;

} // namespace thresher
