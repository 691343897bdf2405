#include "agentd/storage/journal.h"

#include "common/serial/frames.h"

#include <fcntl.h>

namespace thresher {
namespace {

constexpr std::string_view journalHeader = "Thresher journal 1\n";

} // namespace

JournalWriter::JournalWriter(const fs::path& path) : m_file(path, O_WRONLY | O_CREAT | O_APPEND) {
    if (m_file.size() == 0) {
        m_file.write(journalHeader);
    }
}

void JournalWriter::append(const Record& record) {
    m_file.write(frameOf(encodeRecord(record)));
}

bool hasJournalHeader(const File& journal) {
    return hasFormat(journal.read(0, 2 * journalHeader.size()), journalHeader);
}

JournalSlice readJournal(const File& journal, std::int64_t position, std::int64_t mostBytes) {
    JournalSlice slice{.end = position};
    if (position == 0 && !hasJournalHeader(journal)) {
        return slice;
    }
    position = std::max(position, std::ssize(journalHeader));
    const std::int64_t left = std::max<std::int64_t>(0, journal.size() - position);
    const auto first = static_cast<std::int64_t>(frameSizeAt(journal.read(position, frameHeaderSize)));
    const std::string bytes = journal.read(position, first > left ? 0 : std::min(left, std::max(first, mostBytes)));
    std::string_view rest = bytes;
    for (const std::string_view payload : takeFrames(rest)) {
        slice.records.emplace_back(payload);
        slice.end = position + std::ssize(bytes) - std::ssize(rest);
    }
    return slice;
}

bool continueJournal(const fs::path& path, const std::vector<Record>& records, std::int64_t position) {
    const File journal(path, O_RDWR | O_CREAT);
    JournalSlice last{.end = position};
    for (;;) {
        JournalSlice next = readJournal(journal, last.end, std::int64_t{1} << 20U);
        if (next.records.empty()) {
            break;
        }
        last = std::move(next);
    }
    if (!last.records.empty() && decodeExit(last.records.back().view())) {
        return false;
    }
    journal.truncate(last.end);
    JournalWriter writer(path);
    std::ranges::for_each(records, std::bind_front(&JournalWriter::append, &writer));
    return true;
}

} // namespace thresher
