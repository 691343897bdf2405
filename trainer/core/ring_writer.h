#pragma once

#include "common/base/ring_format.h"
#include "thresher/core.h"

namespace thresher::core {

/// A worker's end of the ring. The caller keeps threads apart.
class RingWriter {
public:
    /// Maps and closes `descriptor`. `waitForRoom` is called while the ring is full.
    RingWriter(int descriptor, std::function<void()> waitForRoom);
    RingWriter(const RingWriter&) = delete;
    RingWriter& operator=(const RingWriter&) = delete;
    ~RingWriter();

    void write(std::string_view group, std::int64_t step, Metrics metrics);
    [[nodiscard]] bool shouldPreempt() const;

private:
    struct Layout {
        std::string group;
        std::vector<std::string> names;
    };

    std::uint32_t layoutOf(std::string_view group, Metrics metrics);
    /// Fills in the header of `m_record`, and copies it into the ring.
    void put(std::uint32_t layout);
    [[nodiscard]] ring::Control& control() const { return *reinterpret_cast<ring::Control*>(m_mapping); }

    char* m_mapping;
    std::function<void()> m_waitForRoom;
    std::vector<Layout> m_layouts;
    std::string m_record;
    std::uint64_t m_written = 0;
    std::uint32_t m_sequence = 0;
};

} // namespace thresher::core
