#include "agentd/supervisor/ring_reader.h"

#include "common/base/crc32.h"

#include <atomic>

#include <sys/mman.h>
#include <unistd.h>

namespace thresher {

RingReader::RingReader() : m_memory(::memfd_create("thresher-ring", MFD_CLOEXEC)) {
    if (!m_memory || ::ftruncate(m_memory.get(), ring::mappedSize) != 0) {
        failWithErrno("metrics ring");
    }
    void* mapping = ::mmap(nullptr, ring::mappedSize, PROT_READ | PROT_WRITE, MAP_SHARED, m_memory.get(), 0);
    if (mapping == MAP_FAILED) {
        failWithErrno("metrics ring");
    }
    m_mapping = static_cast<char*>(mapping);
}

RingReader::~RingReader() {
    ::munmap(m_mapping, ring::mappedSize);
}

void RingReader::setShouldPreempt(bool shouldPreempt) {
    std::atomic_ref(control().shouldPreempt).store(shouldPreempt ? 1 : 0);
}

void RingReader::drain(const Sink& sink) {
    std::string record;
    std::vector<double> values;
    // `consumed` is published only at the end, which bounds the loop.
    for (;; ++m_sequence) {
        ring::Header header{};
        copyOut(&header, sizeof header);
        if (header.sequence != m_sequence || header.size < sizeof header || header.size > ring::largestRecord) {
            break;
        }
        record.resize(header.size);
        copyOut(record.data(), record.size());
        if (crc32(std::string_view(record).substr(sizeof header.check)) != header.check) {
            break;
        }
        std::memcpy(&header, record.data(), sizeof header);
        m_consumed += header.size;

        const auto payload = std::string_view(record).substr(sizeof header);
        if (header.layout == 0) {
            const Json layout = parseJson(payload);
            m_layouts.push_back({layout.at(0), layout.at(1)});
            continue;
        }
        const Layout& layout = m_layouts.at(header.layout - 1);
        std::array<std::int64_t, 2> stepAndTime{};
        values.resize(layout.names.size());
        if (payload.size() != sizeof stepAndTime + (values.size() * sizeof(double))) {
            throw std::invalid_argument("a report in the ring does not match its layout");
        }
        payload.copy(reinterpret_cast<char*>(stepAndTime.data()), sizeof stepAndTime);
        payload.copy(reinterpret_cast<char*>(values.data()), std::string_view::npos, sizeof stepAndTime);
        sink(layout.group, layout.names, stepAndTime[0], stepAndTime[1], values);
    }
    std::atomic_ref(control().consumed).store(m_consumed);
}

void RingReader::copyOut(void* target, std::size_t size) const {
    const char* records = m_mapping + ring::controlSize;
    const std::size_t offset = m_consumed % ring::capacity;
    const std::size_t beforeWrap = std::min(size, ring::capacity - offset);
    std::memcpy(target, records + offset, beforeWrap);
    std::memcpy(static_cast<char*>(target) + beforeWrap, records, size - beforeWrap);
}

} // namespace thresher
