#pragma once

#include "common/os/files.h"
#include "common/wire/records.h"

/// A run's journal: a header that holds the format version, then frames of size, CRC-32 and one record. A byte position
/// in it is the sequence number between agent and master.
namespace thresher {

class JournalWriter {
public:
    /// Opens the journal for appending, and makes it if it is absent or empty.
    explicit JournalWriter(const fs::path& path);
    void append(const Record& record);

private:
    File m_file;
};

struct JournalSlice {
    std::vector<Bytes> records;
    std::int64_t end = 0;
};

/// Refuses a journal of a later release.
bool hasJournalHeader(const File& journal);

/// The whole frames from `position` on, up to about `mostBytes`. Position 0 is the start. A torn frame ends the slice.
JournalSlice readJournal(const File& journal, std::int64_t position, std::int64_t mostBytes);

/// For a journal whose writer is dead: cuts off a torn tail, and appends `records` unless an exit is already its end.
/// False if one is. It is read from `position` on.
bool continueJournal(const fs::path& path, const std::vector<Record>& records, std::int64_t position = 0);

} // namespace thresher
