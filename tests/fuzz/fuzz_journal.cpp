#include "agentd/storage/journal.h"
#include "common/serial/frames.h"
#include "tests/fuzz/fuzzer.h"

#include <fcntl.h>

namespace thresher::fuzz {

/// The input is a journal, and also a record with a sound check, which a fuzzer could never guess.
void feed(std::string_view bytes) {
    static const fs::path path = scratchFolder() / "journal";
    for (const std::string& contents :
         {std::string(bytes), "Thresher journal 1\n" + frameOf(bytes) + std::string(bytes)}) {
        writeFile(path, contents);
        if (errorOf([] { continueJournal(path, {ExitRecord{}}); })) {
            require(readFile(path) == contents, "a journal that is refused stays untouched");
            continue;
        }
        const File journal(path, O_RDONLY);
        Bytes last;
        for (JournalSlice slice = readJournal(journal, 0, 64); !slice.records.empty();
             slice = readJournal(journal, slice.end, 64)) {
            for (const Bytes& record : slice.records) {
                errorOf([&] { std::ignore = encodeRecord(decodeRecord(record.view()).value_or(Record())); });
            }
            last = slice.records.back();
        }
        require(decodeExit(last.view()).has_value(), "a closed journal ends in an exit");
    }
}

} // namespace thresher::fuzz
