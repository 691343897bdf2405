#include "common/os/verified_file.h"

#include "common/os/crypto.h"

#include <openssl/evp.h>

#include <stdexcept>

#include <fcntl.h>

namespace thresher {
namespace {

constexpr std::int64_t hashPiece = std::int64_t{1} << 18U;

} // namespace

FastSha256::FastSha256() : m_state(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
    if (!m_state || EVP_DigestInit_ex(m_state.get(), EVP_sha256(), nullptr) != 1) {
        throw std::runtime_error("OpenSSL gives no SHA-256");
    }
}

void FastSha256::add(std::string_view bytes) {
    EVP_DigestUpdate(m_state.get(), bytes.data(), bytes.size());
}

std::string FastSha256::hex() {
    std::string digest(crypto_hash_sha256_BYTES, '\0');
    EVP_DigestFinal_ex(m_state.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
    return toHex(digest);
}

std::string FastSha256::ofFile(const fs::path& path) {
    const File file(path, O_RDONLY);
    FastSha256 hash;
    for (std::int64_t offset = 0, size = file.size(); offset < size; offset += hashPiece) {
        hash.add(file.read(offset, hashPiece));
    }
    return hash.hex();
}

ArrivingFile::ArrivingFile(const fs::path& path, unsigned mode) : m_file(path, O_RDWR | O_CREAT | O_APPEND, mode) {}

bool ArrivingFile::catchUp(std::int64_t mostBytes) {
    for (const std::int64_t began = m_hashed; m_hashed - began < mostBytes;) {
        const std::string bytes = m_file.read(m_hashed, hashPiece);
        if (bytes.empty()) {
            return true;
        }
        m_hash.add(bytes);
        m_hashed += std::ssize(bytes);
    }
    return false;
}

void ArrivingFile::append(std::string_view bytes) {
    m_file.write(bytes);
    m_hash.add(bytes);
    [[maybe_unused]] const std::int64_t before = std::exchange(m_hashed, m_hashed + std::ssize(bytes));
#ifdef __linux__
    // Written out as it comes, or the last sync would take seconds, and hold up every other sync on the disk.
    constexpr std::int64_t stretch = std::int64_t{8} << 20U;
    if (const std::int64_t end = m_hashed / stretch * stretch; end > before) {
        ::sync_file_range(m_file.descriptor(), end - stretch, stretch, SYNC_FILE_RANGE_WRITE);
        if (end > 4 * stretch) {
            ::sync_file_range(m_file.descriptor(), end - (5 * stretch), stretch, SYNC_FILE_RANGE_WAIT_BEFORE);
        }
    }
#endif
}

std::string ArrivingFile::finish() {
    m_file.sync();
    return m_hash.hex();
}

} // namespace thresher
