#include "trainer/core/ring_writer.h"

#include "common/base/crc32.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstring>

#include <sys/mman.h>
#include <unistd.h>

namespace thresher::core {
namespace {

template <class Number>
void append(std::string& record, Number number) {
    record.append(reinterpret_cast<const char*>(&number), sizeof number);
}

} // namespace

RingWriter::RingWriter(int descriptor, std::function<void()> waitForRoom)
    : m_mapping(
          static_cast<char*>(::mmap(nullptr, ring::mappedSize, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0))),
      m_waitForRoom(std::move(waitForRoom)) {
    ::close(descriptor);
    if (m_mapping == MAP_FAILED) {
        throw std::runtime_error("Thresher's supervisor gave no metrics ring");
    }
}

RingWriter::~RingWriter() {
    ::munmap(m_mapping, ring::mappedSize);
}

void RingWriter::write(std::string_view group, std::int64_t step, Metrics metrics) {
    using namespace std::chrono;
    const std::uint32_t layout = layoutOf(group, metrics);
    m_record.resize(sizeof(ring::Header));
    append(m_record, step);
    append<std::int64_t>(m_record, duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count());
    for (const Metric& metric : metrics) {
        append(m_record, metric.value);
    }
    put(layout);
}

bool RingWriter::shouldPreempt() const {
    return std::atomic_ref(control().shouldPreempt).load(std::memory_order_relaxed) != 0;
}

std::uint32_t RingWriter::layoutOf(std::string_view group, Metrics metrics) {
    const auto known = std::ranges::find_if(m_layouts, [&](const Layout& layout) {
        return layout.group == group && std::ranges::equal(layout.names, metrics, std::equal_to{}, {}, &Metric::name);
    });
    if (known != m_layouts.end()) {
        return known - m_layouts.begin() + 1;
    }
    Layout layout{std::string(group), {}};
    for (const Metric& metric : metrics) {
        layout.names.emplace_back(metric.name);
    }
    m_record.resize(sizeof(ring::Header));
    m_record += nlohmann::json::array({layout.group, layout.names})
                    .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    put(0);
    m_layouts.push_back(std::move(layout));
    return m_layouts.size();
}

void RingWriter::put(std::uint32_t layout) {
    const std::size_t size = m_record.size();
    if (size > ring::largestRecord) {
        throw std::runtime_error("There are too many metrics for one report; split it");
    }
    while (m_written + size > std::atomic_ref(control().consumed).load(std::memory_order_acquire) + ring::capacity) {
        m_waitForRoom();
    }
    ring::Header header{0, static_cast<std::uint32_t>(size), ++m_sequence, layout};
    std::memcpy(m_record.data(), &header, sizeof header);
    header.check = crc32(std::string_view(m_record).substr(sizeof header.check));
    std::memcpy(m_record.data(), &header.check, sizeof header.check);

    char* records = m_mapping + ring::controlSize;
    const std::size_t offset = m_written % ring::capacity;
    const std::size_t beforeWrap = m_record.copy(records + offset, ring::capacity - offset);
    m_record.copy(records, size - beforeWrap, beforeWrap);
    m_written += size;
}

} // namespace thresher::core
