#include "gui/client/download.h"

#include "common/os/clock.h"

#include "common/os/crypto.h"
#include "common/os/verified_file.h"
#include "common/wire/agent_protocol.h"
#include "common/wire/bulk.h"
#include "gui/api/public_json.h"

#include <cmath>
#include <thread>

#include <deque>
#include <ranges>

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

/// The fault may lie with one of several copies, or with a part that an earlier download has left here. Only the agent
/// can tell, and the master gives up a copy only on its word. A master that may change nothing refuses to ask.
bool mayHaveSoundCopy(Client& client, const std::string& uuid) {
    bool isDamaged = true;
    const Message refusal = errorOf([&] { isDamaged = client.call(api::VerifyCheckpoint{uuid}).isDamaged; });
    return !refusal && !isDamaged;
}

void downloadSoundFile(Client& client, const std::string& uuid, const ManifestEntry& entry, const fs::path& target,
                       const std::function<void(std::int64_t)>& progress) {
    constexpr int mostTries = 5;
    for (int tries = 1;; ++tries) {
        try {
            downloadFile(client, uuid, entry, target, progress);
            return;
        } catch (const Failure& failure) {
            if (failure.message().code != "checkpoint.damaged" || !mayHaveSoundCopy(client, uuid) ||
                tries == mostTries) {
                throw;
            }
        }
    }
}

Json originOf(Client& client, const api::CheckpointView& checkpoint) {
    const api::TrialView trial = client.call(api::GetTrial{checkpoint.trial}).trial;
    const api::ExperimentView experiment = client.call(api::GetExperiment{checkpoint.experiment});
    const bool hasConfig = experiment.reason.code != "experiment.damaged";
    const GitState git =
        hasConfig ? client.call(api::GetConfig{checkpoint.experiment, trial.revision}).git : GitState{};
    return api::originJson(checkpoint, trial, experiment, git);
}

} // namespace

void fetchFileLists(Client& client, std::vector<api::CheckpointView>& checkpoints) {
    constexpr std::size_t mostAtOnce = 1000;
    std::deque<api::CheckpointView*> waiting;
    for (api::CheckpointView& checkpoint : checkpoints) {
        if (!checkpoint.isDeleted) {
            waiting.push_back(&checkpoint);
        }
    }
    while (!waiting.empty()) {
        api::GetCheckpoints request;
        std::ranges::transform(waiting | std::views::take(mostAtOnce), std::back_inserter(request.uuids),
                               &api::CheckpointView::uuid);
        api::Checkpoints reply = client.call(request);
        for (api::CheckpointView& whole : reply.checkpoints) {
            waiting.at(0)->files = std::move(whole.files);
            waiting.pop_front();
        }
    }
}

api::CheckpointView downloadCheckpoint(Client& client, const std::string& uuid, const fs::path& folder, bool overwrite,
                                       const DownloadProgress& progress, const std::set<std::string>& only) {
    constexpr const char* originFile = "thresher-origin.json";
    api::CheckpointView checkpoint = client.call(api::GetCheckpoint{uuid});
    std::erase_if(checkpoint.files, [&](const auto& entry) { return !only.empty() && !only.contains(entry.path); });
    const Json origin = originOf(client, checkpoint);
    std::vector<api::OutputFile> files;
    for (const ManifestEntry& entry : checkpoint.files) {
        // An origin file that a script has copied along with earlier weights would describe those.
        if (entry.path != originFile) {
            files.push_back({entry.path, checkpoint.run, uuid, entry});
        }
    }
    downloadOutputs(client, files, folder, overwrite, progress);
    fs::remove(folder / originFile);
    File(folder / originFile, OpenMode::CreateNew, 0666).write(toStrictJson(origin, 2) + "\n");
    return checkpoint;
}

void downloadOutputs(Client& client, const std::vector<api::OutputFile>& files, const fs::path& folder, bool overwrite,
                     const DownloadProgress& progress) {
    if (fs::exists(folder) && !fs::is_directory(folder)) {
        refuse("download.not_a_folder", {{"path", folder.string()}});
    }
    std::vector<const api::OutputFile*> missing;
    std::int64_t total = 0;
    for (const api::OutputFile& file : files) {
        if (!staysInside(file.path) || !fromHex(file.stored.sha256)) {
            fail("file.escapes", {{"path", file.path}});
        }
        total += file.stored.size;
        const fs::path target = folder / file.path;
        if (!fs::exists(target)) {
            missing.push_back(&file);
        } else if (!file.path.ends_with('/') &&
                   !(fs::is_regular_file(target) && FastSha256::ofFile(target) == file.stored.sha256)) {
            if (!overwrite) {
                refuse("download.would_overwrite", {{"path", target.string()}});
            }
            missing.push_back(&file);
        }
    }

    std::int64_t done = total;
    std::int64_t needed = 0;
    for (const api::OutputFile* file : missing) {
        const fs::path part = partOf(file->stored, folder / file->path);
        done -= file->stored.size;
        needed += file->stored.size - (fs::exists(part) ? static_cast<std::int64_t>(fs::file_size(part)) : 0);
    }
    if (const auto free = freeBytesOf(folder); needed > free.value_or(needed)) {
        fail("download.no_room", {{"size", sizeText(needed)}, {"path", folder.string()}, {"free", sizeText(*free)}});
    }

    fs::create_directories(folder);
    for (const api::OutputFile* file : missing) {
        fs::create_directories((folder / file->path).parent_path());
        if (file->path.ends_with('/')) {
            continue;
        }
        downloadSoundFile(client, file->uuid, file->stored, folder / file->path, [&](std::int64_t offset) {
            if (progress && !progress(done + offset, total)) {
                fail("download.canceled");
            }
        });
        done += file->stored.size;
    }
}

std::string readStoredFile(Client& client, const std::string& uuid, const ManifestEntry& entry, std::int64_t most) {
    const std::int64_t wanted = std::min(most, entry.size);
    std::string bytes;
    FastSha256 hash;
    while (std::ssize(bytes) < wanted) {
        const auto size = std::min<std::int64_t>(wanted - std::ssize(bytes), wire::chunkSize);
        const api::FileChunk chunk = client.call(api::ReadCheckpoint{uuid, entry.path, std::ssize(bytes), size});
        if (chunk.bytes.view().empty()) {
            break;
        }
        bytes += chunk.bytes.view().substr(0, size);
    }
    hash.add(bytes);
    if (std::ssize(bytes) < wanted || (wanted == entry.size && hash.hex() != entry.sha256)) {
        fail("checkpoint.damaged", {{"uuid", uuid}, {"path", entry.path}});
    }
    return bytes;
}

} // namespace thresher
