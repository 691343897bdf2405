#include "common/wire/bulk.h"

#include <algorithm>

namespace thresher {
namespace {

/// The one byte that begins no msgpack value.
constexpr char bulkMark = '\xc1';
constexpr std::size_t bulkHeader = 1 + sizeof(std::int64_t);

constexpr std::int64_t smallestWindow = std::int64_t{32} << 10U;
constexpr std::int64_t largestWindow = std::int64_t{8} << 20U;
constexpr std::int64_t largestPiece = std::int64_t{512} << 10U;
constexpr Millis longestQueue = 150;

} // namespace

std::string encodeBulk(std::int64_t ticket, const Bytes& bytes) {
    std::string message;
    message.reserve(bulkHeader + bytes.size());
    message += bulkMark;
    message.append(reinterpret_cast<const char*>(&ticket), sizeof ticket).append(bytes.view());
    return message;
}

std::optional<Bulk> decodeBulk(std::string_view message) {
    if (message.size() < bulkHeader || message.front() != bulkMark) {
        return std::nullopt;
    }
    Bulk bulk{.bytes = Bytes(message.substr(bulkHeader))};
    std::memcpy(&bulk.ticket, &message[1], sizeof bulk.ticket);
    return bulk;
}

std::int64_t Pacer::allowance() const {
    const std::int64_t window = std::max(m_window, smallestWindow);
    const std::int64_t piece = std::min(window / 4, largestPiece);
    return m_underWay + piece <= window ? piece : 0;
}

void Pacer::onSent(std::int64_t bytes, Millis now) {
    m_pieces.emplace_back(bytes, now);
    m_underWay += bytes;
}

void Pacer::onArrived(Millis now) {
    const auto [bytes, sent] = m_pieces.front();
    m_pieces.pop_front();
    m_underWay -= bytes;
    // What a piece takes beyond the quickest, it has spent in a queue.
    m_quickest = std::min(m_quickest.value_or(now - sent), now - sent);
    const bool hasQueued = now - sent - *m_quickest > longestQueue;
    m_window = std::clamp(m_window + (hasQueued ? -bytes / 2 : bytes / 2), smallestWindow, largestWindow);
}

void ManifestPlace::advance(const std::vector<ManifestEntry>& files, std::int64_t bytes) {
    for (offset += bytes; file < files.size() && offset >= files[file].size; ++file) {
        offset -= files[file].size;
    }
}

} // namespace thresher
