#pragma once

#include "common/os/crypto.h"
#include "common/os/files.h"

#include <functional>
#include <stop_token>

namespace thresher {

/// Hands the file to `take` in pieces. False if it is missing, has another size, or lies on a bad block. Throws once
/// `stop` is requested, and after an error that says nothing about the file.
[[nodiscard]] bool readsWhole(const fs::path& path, std::int64_t size,
                              const std::function<void(std::string_view)>& take, const std::stop_token& stop);

/// Whether the file in `folder` has the size and hash of its entry in a manifest. An entry for a folder always passes.
template <class Hash = Sha256>
[[nodiscard]] bool isAsListed(const fs::path& folder, const auto& entry, const std::stop_token& stop = {}) {
    Hash hash;
    const auto add = [&](std::string_view piece) { hash.add(piece); };
    return entry.path.ends_with('/') ||
           (readsWhole(folder / entry.path, entry.size, add, stop) && hash.hex() == entry.sha256);
}

} // namespace thresher
