#pragma once

#include "common/base/message.h"
#include "common/os/files.h"

#include <iostream>

#include <unistd.h>

namespace thresher::fuzz {

/// Each fuzzer defines it. A refusal is an answer; a crash, a hang and a broken `require` are findings.
void feed(std::string_view bytes);

inline void require(bool holds, const char* what) {
    if (!holds) {
        std::cerr << "Broken: " << what << '\n';
        std::abort();
    }
}

/// Empty each time. `./run fuzz` gives each fuzzer a TMPDIR, and removes it.
inline fs::path scratchFolder() {
    const fs::path folder = fs::temp_directory_path() / ("thresher-fuzz-" + std::to_string(::getpid()));
    removeTree(folder);
    createPrivateFolder(folder);
    return folder;
}

} // namespace thresher::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    thresher::fuzz::feed({data, size});
    return 0;
}
