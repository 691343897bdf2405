#pragma once

#include "common/os/files.h"
#include "common/serial/packing.h"
#include "common/wire/records.h"

#include <map>

namespace thresher {

/// How to put a set of outputs back. It is a file of the set, so that it travels with it.
struct OutputLayout {
    static constexpr const char* fileName = "layout";

    struct Entry {
        ManifestEntry file;
        /// In nanoseconds since 1970. Equal files are one file on the disk, which cannot tell this for each.
        std::int64_t modified = 0;
        THRESHER_FIELDS(Entry, file, modified)
    };

    /// The hash of the code that the set's run had.
    std::string snapshot;
    std::vector<Entry> files;
    /// The symbolic links, with their targets. One that led into the run's own folder is relative.
    std::map<std::string, std::string> links;

    static OutputLayout of(const fs::path& set) { return unpack<OutputLayout>(readFile(set / fileName)); }

    THRESHER_FIELDS(OutputLayout, snapshot, files, links)
};

} // namespace thresher
