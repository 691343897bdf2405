#pragma once

#include "common/os/files.h"

#include <memory>

struct evp_md_ctx_st;

namespace thresher {

/// SHA-256 with the processor's own instructions, several times as fast as `Sha256`. That one remains for the
/// supervisor, which cannot afford to load OpenSSL.
class FastSha256 {
public:
    FastSha256();
    void add(std::string_view bytes);
    /// Ends the hash.
    std::string hex();

    static std::string ofFile(const fs::path& path);

private:
    std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> m_state;
};

/// A file that arrives in order, perhaps over several tries, and is hashed on its way to the disk.
class ArrivingFile {
public:
    /// Continues whatever is there.
    ArrivingFile(const fs::path& path, unsigned mode);

    /// Hashes up to `mostBytes` of what an earlier try left. True once none is left, and `append` may follow.
    bool catchUp(std::int64_t mostBytes = INT64_MAX);
    void append(std::string_view bytes);
    [[nodiscard]] std::int64_t size() const { return m_hashed; }
    /// Syncs it, and gives its hash.
    std::string finish();

private:
    File m_file;
    FastSha256 m_hash;
    std::int64_t m_hashed = 0;
};

} // namespace thresher
