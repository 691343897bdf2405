#include "agentd/host/disk.h"

#include "common/os/crypto.h"

#include <fcntl.h>

namespace thresher {

Message diskProblem(const fs::path& folder) {
    if (const auto free = freeBytesOf(folder); free && *free < leastFreeBytes) {
        return {"disk.full", {{"path", folder.string()}, {"free", sizeText(*free)}}};
    }
    const fs::path probe = folder / (".probe-" + randomUuid());
    const Message error = errorOf([&] {
        const File file(probe, O_WRONLY | O_CREAT);
        file.write(randomBytes(std::size_t{1} << 18U));
        // NFS tells of a quota only now.
        file.sync();
    });
    removeTree(probe);
    return error ? Message{"disk.unwritable", {{"path", folder.string()}, {"cause", error.args.value("cause", "")}}}
                 : Message{};
}

} // namespace thresher
