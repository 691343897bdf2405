#include "common/os/file_check.h"

#include "common/base/message.h"

#include <algorithm>

#include <fcntl.h>

namespace thresher {

bool readsWhole(const fs::path& path, std::int64_t size, const std::function<void(std::string_view)>& take,
                const std::stop_token& stop) {
    constexpr std::int64_t piece = std::int64_t{1} << 18U;
    bool hasSize = false;
    const Message unreadable = errorOf([&] {
        // Opening must not wait if a pipe has taken the file's place.
        const File file(path, O_RDONLY | O_NONBLOCK);
        hasSize = file.size() == size;
        for (std::int64_t offset = 0; hasSize && offset < size && !stop.stop_requested(); offset += piece) {
            take(file.read(offset, std::min(piece, size - offset)));
        }
    });
    if (stop.stop_requested()) {
        fail("run.supervisor_stopped");
    }
    // A share that is stale, or a lack of rights or descriptors, says nothing about the file.
    std::error_code unknown;
    const fs::file_type type = fs::status(path, unknown).type();
    const bool mayBeSound = type == fs::file_type::regular || type == fs::file_type::none;
    if (unreadable && mayBeSound && unreadable.args.value("cause", "") != std::generic_category().message(EIO)) {
        throw Failure(unreadable, false);
    }
    return hasSize && !unreadable;
}

} // namespace thresher
