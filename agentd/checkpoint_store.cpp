#include "agentd/checkpoint_store.h"

#include "common/crypto.h"

#include <algorithm>

#include <fcntl.h>

namespace thresher {
namespace {

constexpr int manifestVersion = 1;

std::string checked(const std::string& uuid) {
    if (!isUuid(uuid)) {
        refuse("checkpoint.unknown", {{"uuid", uuid}});
    }
    return uuid;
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

fs::path CheckpointStore::begin(const RunId& run, const std::string& uuid) const {
    fs::path folder = staging(run) / checked(uuid);
    fs::create_directories(folder);
    return folder;
}

std::vector<ManifestEntry> CheckpointStore::seal(const RunId& run, const std::string& uuid) const {
    const fs::path folder = staging(run) / checked(uuid);
    std::vector<fs::path> paths(fs::recursive_directory_iterator(folder), fs::recursive_directory_iterator{});
    std::ranges::sort(paths);
    std::vector<ManifestEntry> files(paths.size());
    std::ranges::transform(paths, files.begin(), [&](const fs::path& path) { return sealEntry(path, folder); });
    syncPath(folder);
    fs::rename(folder, m_root / uuid);
    // Last, and its write syncs the rename too.
    writeFileDurably(manifest(uuid), toStrictJson({{"version", manifestVersion}, {"files", files}}, 1));
    return files;
}

void CheckpointStore::abandon(const RunId& run, const std::string& uuid) const {
    removeTree(staging(run) / checked(uuid));
}

void CheckpointStore::abandonAll(const RunId& run) const {
    removeTree(staging(run));
}

fs::path CheckpointStore::locate(const std::string& uuid) const {
    if (!fs::exists(manifest(uuid))) {
        fail("checkpoint.not_here", {{"uuid", uuid}});
    }
    const auto files = Json::parse(readFile(manifest(uuid))).at("files").get<std::vector<ManifestEntry>>();
    for (const ManifestEntry& file : files) {
        std::error_code error;
        if (!file.sha256.empty() && std::cmp_not_equal(fs::file_size(m_root / uuid / file.path, error), file.size)) {
            fail("checkpoint.damaged", {{"uuid", uuid}, {"path", file.path}});
        }
    }
    return m_root / uuid;
}

std::string CheckpointStore::read(const std::string& uuid, const std::string& path, std::int64_t offset,
                                  std::size_t size) const {
    if (!staysInside(path)) {
        refuse("file.escapes", {{"path", path}});
    }
    const File file(m_root / checked(uuid) / path, O_RDONLY | O_NOFOLLOW);
    return file.read(offset, size);
}

void CheckpointStore::remove(const std::string& uuid) const {
    removeTree(manifest(uuid));
    removeTree(m_root / uuid);
}

fs::path CheckpointStore::manifest(const std::string& uuid) const {
    return m_root / (checked(uuid) + ".manifest.json");
}

} // namespace thresher
