#pragma once

#include "common/os/files.h"

#include <sodium/crypto_hash_sha256.h>

namespace thresher {

class Sha256 {
public:
    Sha256();
    Sha256& add(std::string_view bytes);
    /// Ends the hash.
    std::string hex();

private:
    crypto_hash_sha256_state m_state{};
};

std::string sha256OfFile(const fs::path& path);
std::string toHex(std::string_view bytes);
/// Nothing unless all of the text is hexadecimal.
std::optional<std::string> fromHex(std::string_view text);
std::string randomBytes(std::size_t count);
std::string randomUuid();
/// The same for the same text.
std::string uuidOf(std::string_view text);
bool isUuid(std::string_view text);

} // namespace thresher
