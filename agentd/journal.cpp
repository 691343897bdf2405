#include "agentd/journal.h"

#include "common/crc32.h"

#include <fcntl.h>

namespace thresher {
namespace {

constexpr std::string_view journalHeader = "Thresher journal 1\n";

struct FrameHeader {
    std::uint32_t size;
    std::uint32_t check;
};

} // namespace

JournalWriter::JournalWriter(const fs::path& path) : m_file(path, O_WRONLY | O_CREAT | O_APPEND) {
    if (m_file.size() == 0) {
        m_file.write(journalHeader);
    }
}

void JournalWriter::append(const Record& record) {
    const std::string payload = encodeRecord(record);
    const FrameHeader frame{static_cast<std::uint32_t>(payload.size()), crc32(payload)};
    m_file.write(std::string(reinterpret_cast<const char*>(&frame), sizeof frame) + payload);
}

JournalSlice readJournal(const File& journal, std::int64_t position, std::int64_t mostBytes) {
    JournalSlice slice{.end = position};
    if (position == 0) {
        if (journal.read(0, journalHeader.size()) != journalHeader) {
            return slice;
        }
        position = std::ssize(journalHeader);
    }
    constexpr auto frameSize = static_cast<std::int64_t>(sizeof(FrameHeader));
    const std::int64_t size = journal.size();
    for (const auto limit = position + mostBytes; position < limit && position + frameSize <= size;) {
        FrameHeader frame{};
        journal.read(position, frameSize).copy(reinterpret_cast<char*>(&frame), frameSize);
        if (frame.size == 0 || position + frameSize + frame.size > size) {
            break;
        }
        const std::string payload = journal.read(position + frameSize, frame.size);
        if (crc32(payload) != frame.check) {
            break;
        }
        slice.records.emplace_back(payload);
        slice.end = position += frameSize + frame.size;
    }
    return slice;
}

void closeJournal(const fs::path& path, const ExitRecord& exit, std::int64_t position) {
    const File journal(path, O_RDWR | O_CREAT);
    JournalSlice last{.end = position};
    for (;;) {
        JournalSlice next = readJournal(journal, last.end, std::int64_t{1} << 20U);
        if (next.records.empty()) {
            break;
        }
        last = std::move(next);
    }
    if (last.records.empty() || !std::holds_alternative<ExitRecord>(decodeRecord(last.records.back().view()))) {
        journal.truncate(last.end);
        JournalWriter(path).append(exit);
    }
}

} // namespace thresher
