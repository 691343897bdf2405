#pragma once

#include "common/base/ring_format.h"
#include "common/os/files.h"
#include "common/wire/records.h"

#include <span>

namespace thresher {

/// Makes one worker's ring, and takes its reports out.
class RingReader {
public:
    using Sink = std::function<void(const std::string& group, const std::vector<std::string>& names, std::int64_t step,
                                    Millis time, std::span<const double> values)>;

    RingReader();
    RingReader(const RingReader&) = delete;
    RingReader& operator=(const RingReader&) = delete;
    ~RingReader();

    /// For the worker to map.
    [[nodiscard]] int descriptor() const { return m_memory.get(); }
    void setShouldPreempt(bool shouldPreempt);
    /// Gives `sink` each report that is complete, up to one lap of the ring.
    void drain(const Sink& sink);

private:
    struct Layout {
        std::string group;
        std::vector<std::string> names;
    };

    void copyOut(void* target, std::size_t size) const;
    [[nodiscard]] ring::Control& control() const { return *reinterpret_cast<ring::Control*>(m_mapping); }

    Descriptor m_memory;
    char* m_mapping = nullptr;
    std::uint64_t m_consumed = 0;
    std::uint32_t m_sequence = 1;
    std::vector<Layout> m_layouts;
};

} // namespace thresher
