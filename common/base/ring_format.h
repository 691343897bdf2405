#pragma once

#include <cstddef>
#include <cstdint>

/// The shared memory through which a worker reports metrics with no system call. `trainer/python` mirrors this file.
namespace thresher::ring {

inline constexpr std::size_t controlSize = 4096;
inline constexpr std::size_t capacity = std::size_t{1} << 22U;
inline constexpr std::size_t mappedSize = controlSize + capacity;
inline constexpr std::size_t largestRecord = capacity / 4;

/// A report in this group holds one value, the trial's progress from 0 to 1. Users' groups have no dot.
inline constexpr const char* progressGroup = ".progress";

/// The first page, written by the supervisor. `capacity` bytes of records follow it, and wrap around.
struct Control {
    /// Bytes taken out so far. The worker may be up to `capacity` ahead of it.
    std::uint64_t consumed;
    std::uint64_t shouldPreempt;
};

/// A record counts once it has the next sequence number and its check holds, so writers need no memory barrier.
struct Header {
    /// CRC-32 of the rest of the record.
    std::uint32_t check;
    /// The size of the whole record, in bytes.
    std::uint32_t size;
    /// Counted from 1.
    std::uint32_t sequence;
    /// 0: the payload is JSON, `[group, [names]]`, and defines the next layout, counted from 1.
    /// Otherwise: step and time as int64, then a double for each name of that layout.
    std::uint32_t layout;
};

} // namespace thresher::ring
