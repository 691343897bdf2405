#include "gui/master/client/download.h"

#include "common/clock.h"
#include "common/config/experiment_config.h"
#include "common/crypto.h"

#include <cmath>
#include <thread>

#include <fcntl.h>

namespace thresher {
namespace {

/// An agent that has only just been started, or is being dialled again, gets a moment to connect.
Bytes readChunk(Client& client, const api::ReadCheckpoint& request) {
    constexpr Millis patience = 5000;
    for (const Millis began = steadyClock();; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        try {
            return client.call(request).bytes;
        } catch (const Failure& failure) {
            if (failure.message().code != "agent.offline" || steadyClock() - began > patience) {
                throw;
            }
        }
    }
}

void downloadFile(Client& client, const std::string& uuid, const ManifestEntry& entry, const fs::path& target,
                  const std::function<void(std::int64_t)>& progress) {
    // Named by the hash, so that a part left by another checkpoint is never continued.
    const fs::path part = target.parent_path() / ("." + entry.sha256.substr(0, 16) + ".part");
    const File file(part, O_WRONLY | O_CREAT | O_APPEND, entry.executable ? 0777 : 0666);
    const auto lock = tryLock(part);
    if (!lock) {
        fail("download.under_way", {{"path", target.string()}});
    }
    for (std::int64_t offset = file.size(); offset < entry.size;) {
        progress(offset);
        const Bytes chunk = readChunk(client, {uuid, entry.path, offset});
        if (chunk.empty()) {
            break;
        }
        file.write(chunk.view());
        offset += std::ssize(chunk);
    }
    if (sha256OfFile(part) != entry.sha256) {
        fs::remove(part);
        fail("checkpoint.damaged", {{"uuid", uuid}, {"path", entry.path}});
    }
    file.sync();
    fs::rename(part, target);
}

} // namespace

Checkpoint downloadCheckpoint(Client& client, const std::string& uuid, const fs::path& folder, bool overwrite,
                              const DownloadProgress& progress) {
    Checkpoint checkpoint = client.call(api::GetCheckpoint{uuid});
    if (fs::exists(folder) && !fs::is_directory(folder)) {
        refuse("download.not_a_folder", {{"path", folder.string()}});
    }
    std::vector<const ManifestEntry*> missing;
    for (const ManifestEntry& entry : checkpoint.files) {
        if (!staysInside(entry.path) || !fromHex(entry.sha256)) {
            fail("file.escapes", {{"path", entry.path}});
        }
        const fs::path target = folder / entry.path;
        if (!fs::exists(target)) {
            missing.push_back(&entry);
        } else if (!entry.path.ends_with('/') &&
                   !(fs::is_regular_file(target) && sha256OfFile(target) == entry.sha256)) {
            if (!overwrite) {
                refuse("download.would_overwrite", {{"path", target.string()}});
            }
            missing.push_back(&entry);
        }
    }

    const std::int64_t total = checkpoint.size();
    std::int64_t done = 0;
    fs::create_directories(folder);
    for (const ManifestEntry* entry : missing) {
        fs::create_directories((folder / entry->path).parent_path());
        if (entry->path.ends_with('/')) {
            continue;
        }
        downloadFile(client, uuid, *entry, folder / entry->path, [&](std::int64_t offset) {
            if (progress && !progress(done + offset, total)) {
                fail("download.canceled");
            }
        });
        done += entry->size;
    }
    return checkpoint;
}

const Checkpoint* bestCheckpoint(const std::vector<Checkpoint>& checkpoints, bool smallerIsBetter) {
    const Checkpoint* best = nullptr;
    double lowest = INFINITY;
    for (const Checkpoint& checkpoint : checkpoints) {
        const double key = rankKey(checkpoint.score.value_or(NAN), smallerIsBetter);
        if (!checkpoint.isDeleted && key < lowest) {
            best = &checkpoint;
            lowest = key;
        }
    }
    return best;
}

} // namespace thresher
