#include "agentd/storage/checkpoint_store.h"

#include "common/os/crypto.h"
#include "common/os/file_check.h"
#include "common/os/process.h"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr int manifestVersion = 1;

std::string checked(const std::string& uuid) {
    if (!isUuid(uuid)) {
        refuse("checkpoint.unknown", {{"uuid", uuid}});
    }
    return uuid;
}

[[noreturn]] void failAsDamaged(const std::string& uuid, const std::string& path) {
    throw BadCheckpoint(FileFault::Damaged, {"checkpoint.damaged", {{"uuid", uuid}, {"path", path}}});
}

/// No program can set this time back.
std::optional<std::int64_t> changeTimeOf(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) {
        return std::nullopt;
    }
    return (status.st_ctim.tv_sec * 1'000'000'000) + status.st_ctim.tv_nsec;
}

ManifestEntry sealEntry(const fs::path& path, const fs::path& folder) {
    const std::string name = path.lexically_relative(folder).string();
    if (fs::is_symlink(path) && fs::is_regular_file(path)) {
        const fs::path target = fs::canonical(path);
        fs::remove(path);
        fs::copy_file(target, path);
    }
    if (fs::is_symlink(path) || !(fs::is_regular_file(path) || fs::is_directory(path))) {
        fail("checkpoint.odd_file", {{"path", name}});
    }
    syncPath(path);
    if (fs::is_directory(path)) {
        return {.path = name + "/"};
    }
    return {name, static_cast<std::int64_t>(fs::file_size(path)), sha256OfFile(path),
            (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none};
}

} // namespace

CheckpointStore CheckpointStore::holding(const std::string& uuid, const std::string& sharedFolder,
                                         const fs::path& own) {
    const CheckpointStore shared(expandHome(sharedFolder));
    const CheckpointStore ours(own);
    std::error_code unknowable;
    // A folder that has lost its manifest may still be sound.
    const bool isShared =
        !sharedFolder.empty() &&
        (shared.has(uuid) || (isUuid(uuid) && !ours.has(uuid) && fs::exists(shared.root() / uuid, unknowable)));
    return isShared ? shared : ours;
}

Message CheckpointStore::absentShare(const std::string& uuid, const std::string& sharedFolder, const fs::path& own) {
    if (sharedFolder.empty() || holding(uuid, sharedFolder, own).has(uuid) ||
        CheckpointStore(expandHome(sharedFolder)).isPrepared()) {
        return {};
    }
    return {"checkpoint.share_away", {{"path", sharedFolder}, {"uuid", uuid}}};
}

void CheckpointStore::prepare() const {
    for (const fs::path& folder : {m_root, m_root / "unfinished"}) {
        fs::create_directories(folder);
        if (::access(folder.c_str(), W_OK) != 0) {
            failWithErrno(folder);
        }
    }
}

bool CheckpointStore::isPrepared() const {
    std::error_code unknowable;
    return fs::is_directory(m_root / "unfinished", unknowable);
}

bool CheckpointStore::has(const std::string& uuid) const {
    std::error_code unknowable;
    return isUuid(uuid) && fs::exists(manifest(uuid), unknowable);
}

fs::path CheckpointStore::begin(const RunId& run, const std::string& uuid) const {
    fs::path folder = staging(run) / checked(uuid);
    fs::create_directories(folder);
    return folder;
}

std::vector<ManifestEntry> CheckpointStore::seal(const RunId& run, const std::string& uuid, const Json& origin) const {
    const fs::path folder = staging(run) / checked(uuid);
    std::vector<fs::path> paths(fs::recursive_directory_iterator(folder), fs::recursive_directory_iterator{});
    std::ranges::sort(paths);
    std::vector<ManifestEntry> files(paths.size());
    std::ranges::transform(paths, files.begin(), [&](const fs::path& path) { return sealEntry(path, folder); });
    adopt(folder, uuid, files, origin);
    return files;
}

fs::path CheckpointStore::arrival(const std::string& uuid) const {
    return m_root / "arriving" / checked(uuid);
}

void CheckpointStore::adopt(const fs::path& folder, const std::string& uuid, const std::vector<ManifestEntry>& files,
                            Json origin) const {
    syncPath(folder);
    removeTree(m_root / checked(uuid));
    removeTree(damageMark(uuid));
    fs::rename(folder, m_root / uuid);
    try {
        // Last, and its write syncs the rename too.
        writeManifest(uuid, files, std::move(origin));
    } catch (const std::exception&) {
        remove(uuid);
        throw;
    }
}

void CheckpointStore::writeManifest(const std::string& uuid, const std::vector<ManifestEntry>& files,
                                    Json origin) const {
    origin.update({{"version", manifestVersion}, {"files", files}});
    writeFileDurably(manifest(uuid), toStrictJson(std::move(origin), 1));
}

void CheckpointStore::abandon(const RunId& run, const std::string& uuid) const {
    removeTree(staging(run) / checked(uuid));
}

void CheckpointStore::abandonAll(const RunId& run) const {
    removeTree(staging(run));
}

std::int64_t CheckpointStore::unfinishedBytes(const RunId& run) const {
    std::int64_t bytes = 0;
    try {
        for (const auto& entry : fs::recursive_directory_iterator(staging(run))) {
            bytes += entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0;
        }
    } catch (const fs::filesystem_error&) {
        return bytes; // The script may be removing the files, and an estimate will do.
    }
    return bytes;
}

Json CheckpointStore::readManifest(const std::string& uuid) const {
    if (!fs::exists(manifest(uuid))) {
        throw BadCheckpoint(FileFault::NotThere, {"checkpoint.not_here", {{"uuid", uuid}}});
    }
    Json listing = Json::parse(readFile(manifest(uuid)), nullptr, false);
    if (listing.contains("version") && listing["version"].is_number() && listing["version"] > manifestVersion) {
        fail("format.newer",
             {{"what", manifest(uuid).filename().string()}, {"found", listing["version"]}, {"known", manifestVersion}});
    }
    if (!listing.contains("files")) {
        failAsDamaged(uuid, manifest(uuid).filename());
    }
    return listing;
}

std::vector<ManifestEntry> CheckpointStore::listedFiles(const std::string& uuid) const {
    try {
        return readManifest(uuid)["files"].get<std::vector<ManifestEntry>>();
    } catch (const Json::exception&) {
        failAsDamaged(uuid, manifest(uuid).filename());
    }
}

fs::path CheckpointStore::locate(const std::string& uuid) const {
    for (const ManifestEntry& file : listedFiles(uuid)) {
        std::error_code error;
        if (!file.sha256.empty() && std::cmp_not_equal(fs::file_size(m_root / uuid / file.path, error), file.size)) {
            failAsDamaged(uuid, file.path);
        }
    }
    if (fs::exists(damageMark(uuid))) {
        throw BadCheckpoint(FileFault::Damaged, {"checkpoint.not_whole", {{"uuid", uuid}}});
    }
    return m_root / uuid;
}

std::int64_t CheckpointStore::lastChangeOf(const std::string& uuid) const {
    // A removal shows in the time of the folder. A listed file that never was there is the manifest's fault.
    std::int64_t last = changeTimeOf(m_root / uuid).value_or(INT64_MAX);
    for (const ManifestEntry& file : listedFiles(uuid)) {
        last = std::max(last, changeTimeOf(m_root / uuid / file.path).value_or(0));
    }
    return last > changeTimeOf(manifest(uuid)) ? last : 0;
}

void CheckpointStore::verify(const std::string& uuid, const std::vector<ManifestEntry>& known,
                             const std::stop_token& stop) const {
    std::vector<ManifestEntry> listed;
    try {
        listed = listedFiles(uuid);
    } catch (const BadCheckpoint&) {
        if (known.empty() || !fs::exists(m_root / uuid)) {
            throw;
        }
    }
    for (const ManifestEntry& file : known.empty() ? listed : known) {
        if (!isAsListed(m_root / uuid, file, stop)) {
            if (has(uuid)) {
                // On a full or read-only disk, the verdict must still get out.
                std::ignore = errorOf([&] { writeFile(damageMark(uuid), {}); });
            }
            failAsDamaged(uuid, file.path);
        }
    }
    removeTree(damageMark(uuid));
    if (!known.empty() && known != listed) {
        // What is left of it still says which run has saved the checkpoint.
        const Json origin = has(uuid) ? Json::parse(readFile(manifest(uuid)), nullptr, false) : Json();
        writeManifest(uuid, known, origin.is_object() ? origin : Json());
    }
}

std::string CheckpointStore::read(const std::string& uuid, const std::string& path, std::int64_t offset,
                                  std::size_t size) const {
    if (!staysInside(path)) {
        refuse("file.escapes", {{"path", path}});
    }
    if (!fs::exists(m_root / checked(uuid) / path)) {
        failAsDamaged(uuid, path);
    }
    // A link that was put among its folders later must not lead to other files.
    const fs::path folder = fs::canonical(m_root) / uuid;
    if (!staysInside(fs::canonical(folder / path).lexically_relative(folder).string())) {
        refuse("file.escapes", {{"path", path}});
    }
    const File file(folder / path, O_RDONLY | O_NOFOLLOW);
    return file.read(offset, size);
}

void CheckpointStore::remove(const std::string& uuid) const {
    removeTree(manifest(uuid));
    removeTree(m_root / uuid);
    removeTree(damageMark(uuid));
    removeTree(arrival(uuid));
    removeTree(fetched(uuid));
}

std::string CheckpointStore::manifestName(const std::string& uuid) {
    return checked(uuid) + ".manifest.json";
}

} // namespace thresher
