#include "gui/master/server/disk_reserve.h"

#include "common/base/message.h"
#include "common/os/crypto.h"

#include <algorithm>

namespace thresher {
namespace {

constexpr std::int64_t reserveBlock = std::int64_t{1} << 20U;

} // namespace

bool DiskReserve::fill(std::int64_t databaseBytes) {
    // An experiment's trials and checkpoints go in one transaction, so a larger database needs more.
    const std::int64_t wanted = reserveBlock * std::min<std::int64_t>(8 + (databaseBytes / reserveBlock / 4), 64);
    const std::int64_t before = size();
    if (before == wanted) {
        return true;
    }
    const Message error = errorOf([&] {
        const File reserve(file(), OpenMode::Append);
        while (reserve.size() < wanted) {
            if (!reserve.occupy(reserveBlock)) {
                // Zeros would take no room on a disk that compresses.
                reserve.write(randomBytes(reserveBlock));
            }
        }
        reserve.truncate(wanted);
    });
    if (error) {
        // The master keeps a little to work with.
        std::error_code readOnly;
        fs::resize_file(file(), std::max(before, size() - reserveBlock), readOnly);
    }
    return !error;
}

bool DiskReserve::release() {
    std::error_code readOnly;
    return size() > 0 && fs::remove(file(), readOnly);
}

bool DiskReserve::isNeeded() const {
    return freeBytesOf(m_workspace.root()).value_or(0) < size();
}

bool DiskReserve::hasRoomBeside() const {
    const fs::path probe = m_workspace.root() / "probe";
    const bool isWritable = !errorOf([&] { writeFileDurably(probe, randomBytes(4 * reserveBlock)); });
    removeTree(probe);
    removeTree(fs::path(probe).concat(".new"));
    return isWritable;
}

std::int64_t DiskReserve::size() const {
    std::error_code absent;
    const auto bytes = fs::file_size(file(), absent);
    return absent ? 0 : static_cast<std::int64_t>(bytes);
}

} // namespace thresher
