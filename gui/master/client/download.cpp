#include "gui/master/client/download.h"

#include "common/clock.h"
#include "common/config/experiment_config.h"
#include "common/crypto.h"
#include "common/verified_file.h"
#include "common/wire/bulk.h"

#include <cmath>
#include <thread>

namespace thresher {
namespace {

/// To the end of the file, or of what the agent has of it.
void fetchRest(Client& client, const std::string& uuid, const ManifestEntry& entry, ArrivingFile& file,
               const std::function<void(std::int64_t)>& progress) {
    Pacer pacer;
    std::deque<std::pair<api::Ticket, std::int64_t>> asked;
    for (std::int64_t next = file.size(); file.size() < entry.size; asked.pop_front()) {
        progress(file.size());
        while (const auto size = std::min(pacer.allowance(), entry.size - next)) {
            asked.emplace_back(client.post(api::ReadCheckpoint{uuid, entry.path, next, size}), size);
            pacer.onSent(size, steadyClock());
            next += size;
        }
        const auto [ticket, size] = asked.front();
        const auto chunk = std::get<api::FileChunk>(client.collect(ticket));
        pacer.onArrived(steadyClock());
        file.append(chunk.bytes.view().substr(0, size));
        if (std::ssize(chunk.bytes) < size) {
            return;
        }
    }
}

/// An agent that is still being dialled gets a moment to connect, and one that was cut off gets longer.
void fetchPatiently(Client& client, const std::string& uuid, const ManifestEntry& entry, ArrivingFile& file,
                    const std::function<void(std::int64_t)>& progress) {
    for (Millis until = steadyClock() + 10'000;; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        const std::int64_t before = file.size();
        try {
            fetchRest(client, uuid, entry, file, progress);
            return;
        } catch (const Failure& failure) {
            until = file.size() > before ? steadyClock() + 60'000 : until;
            if (failure.message().code != "agent.offline" || steadyClock() > until) {
                throw;
            }
        }
    }
}

/// Named by the hash, so that a part left by another checkpoint is never continued.
fs::path partOf(const ManifestEntry& entry, const fs::path& target) {
    return target.parent_path() / ("." + entry.sha256.substr(0, 16) + ".part");
}

void downloadFile(Client& client, const std::string& uuid, const ManifestEntry& entry, const fs::path& target,
                  const std::function<void(std::int64_t)>& progress) {
    const fs::path part = partOf(entry, target);
    ArrivingFile file(part, entry.executable ? 0777 : 0666);
    const auto lock = tryLock(part);
    if (!lock) {
        fail("download.under_way", {{"path", target.string()}});
    }
    file.catchUp();
    fetchPatiently(client, uuid, entry, file, progress);
    if (file.finish() != entry.sha256) {
        fs::remove(part);
        fail("checkpoint.damaged", {{"uuid", uuid}, {"path", entry.path}});
    }
    fs::rename(part, target);
}

} // namespace

Checkpoint downloadCheckpoint(Client& client, const std::string& uuid, const fs::path& folder, bool overwrite,
                              const DownloadProgress& progress, const std::set<std::string>& only) {
    Checkpoint checkpoint = client.call(api::GetCheckpoint{uuid});
    std::erase_if(checkpoint.files, [&](const auto& entry) { return !only.empty() && !only.contains(entry.path); });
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
                   !(fs::is_regular_file(target) && FastSha256::ofFile(target) == entry.sha256)) {
            if (!overwrite) {
                refuse("download.would_overwrite", {{"path", target.string()}});
            }
            missing.push_back(&entry);
        }
    }

    const std::int64_t total = checkpoint.size();
    std::int64_t done = total;
    std::int64_t needed = 0;
    for (const ManifestEntry* entry : missing) {
        const fs::path part = partOf(*entry, folder / entry->path);
        done -= entry->size;
        needed += entry->size - (fs::exists(part) ? static_cast<std::int64_t>(fs::file_size(part)) : 0);
    }
    if (const auto free = freeBytesOf(folder); needed > free.value_or(needed)) {
        fail("download.no_room", {{"size", sizeText(needed)}, {"path", folder.string()}, {"free", sizeText(*free)}});
    }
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
