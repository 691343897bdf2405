#pragma once

#include "common/base/ids.h"
#include "common/wire/records.h"

#include <deque>

/// Moving large files over a link that control messages share.
namespace thresher {

/// A piece of a file. It goes as it is, behind a short header.
struct Bulk {
    std::int64_t ticket = 0;
    Bytes bytes;
};

std::string encodeBulk(std::int64_t ticket, const Bytes& bytes);
/// Nothing if the message is msgpack.
std::optional<Bulk> decodeBulk(std::string_view message);

/// Keeps enough bytes under way to fill the link, and so few that a message behind them waits a fraction of a second.
class Pacer {
public:
    /// How many bytes to ask for now; 0 while enough are under way.
    [[nodiscard]] std::int64_t allowance() const;
    void onSent(std::int64_t bytes, Millis now);
    /// Pieces arrive in the order in which they were sent.
    void onArrived(Millis now);

private:
    std::deque<std::pair<std::int64_t, Millis>> m_pieces;
    std::int64_t m_underWay = 0;
    std::int64_t m_window = 0;
    std::optional<Millis> m_quickest;
};

/// A place in the files of a manifest, taken one after the other.
struct ManifestPlace {
    /// The number of files at the end.
    std::size_t file = 0;
    std::int64_t offset = 0;

    /// Also steps over folders and empty files.
    void advance(const std::vector<ManifestEntry>& files, std::int64_t bytes);
};

} // namespace thresher
