#include "agentd/storage/outputs/run_files.h"

#include "common/base/message.h"
#include "common/os/clock.h"
#include "common/serial/frames.h"
#include "common/serial/packing.h"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace thresher {
namespace {

constexpr std::int64_t nanosPerSecond = 1'000'000'000;

/// The tag is how tools mark their caches for backup programs.
bool isCacheFolder(const fs::path& folder) {
    return folder.filename() == "__pycache__" || ::access((folder / "CACHEDIR.TAG").c_str(), F_OK) == 0;
}

bool walkBeside(const fs::path& folder, const std::string& prefix, const fs::path& skipped,
                const RunFileVisitor& visit) {
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(folder, error))) {
        return true;
    }
    // An unpacked archive may have read-only folders, out of which nothing could be moved.
    if (::access(folder.c_str(), R_OK | W_OK | X_OK) != 0) {
        fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, error);
    }
    const std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    return std::ranges::all_of(entries, [&](const fs::directory_entry& entry) {
        std::string name = prefix + entry.path().filename().string();
        if (!entry.is_symlink(error) && entry.is_directory(error)) {
            return entry.path() == skipped || isCacheFolder(entry.path()) ||
                   walkBeside(entry.path(), name + "/", skipped, visit);
        }
        const auto file = runFileAt(entry.path(), std::move(name));
        return !file || visit(*file);
    });
}

} // namespace

std::optional<RunFile> runFileAt(const fs::path& path, std::string name) {
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0 || (!S_ISREG(status.st_mode) && !S_ISLNK(status.st_mode))) {
        return std::nullopt;
    }
    const FileStamp stamp{status.st_size, (status.st_mtim.tv_sec * nanosPerSecond) + status.st_mtim.tv_nsec,
                          static_cast<std::int64_t>(status.st_ino)};
    return RunFile{std::move(name),    path, stamp, S_ISLNK(status.st_mode), (status.st_mode & S_IXUSR) != 0,
                   status.st_nlink > 1};
}

void setModified(const fs::path& path, std::int64_t nanoseconds) {
    const timespec time{nanoseconds / nanosPerSecond, std::max<std::int64_t>(0, nanoseconds % nanosPerSecond)};
    if (::utimensat(AT_FDCWD, path.c_str(), std::array{time, time}.data(), AT_SYMLINK_NOFOLLOW) != 0) {
        failWithErrno(path);
    }
}

bool walkFiles(const fs::path& folder, const std::string& prefix, const RunFileVisitor& visit) {
    return walkBeside(folder, prefix, {}, visit);
}

bool walkRunFiles(const RunFolder& folder, const RunFileVisitor& visit) {
    return std::ranges::all_of(outputAreas, [&](const OutputArea& area) {
        const fs::path root = folder.scratch() / area.folder;
        const auto* inner = std::ranges::find(outputAreas, fs::path(area.folder), [](const OutputArea& other) {
            return fs::path(other.folder).parent_path();
        });
        return walkBeside(root, std::string(area.name) + "/",
                          inner == outputAreas.end() ? fs::path() : folder.scratch() / inner->folder, visit);
    });
}

Baseline::Baseline(RunFolder folder) : m_folder(std::move(folder)) {
    const std::string stored = fs::exists(m_folder.baseline()) ? readFile(m_folder.baseline()) : "";
    std::string_view frames = stored;
    for (const std::string_view frame : takeFrames(frames)) {
        for (const auto& [name, stamp] : frame.empty() ? Stamps() : unpack<Stamps>(frame)) {
            m_stamps[name] = stamp;
        }
    }
}

void Baseline::addOwn(const fs::path& folder, const std::string& prefix) {
    Stamps stamps;
    walkFiles(folder, prefix, backdater(stamps));
    add(stamps);
}

void Baseline::addAllOwn() {
    Stamps stamps;
    walkRunFiles(m_folder, backdater(stamps));
    add(stamps);
}

void Baseline::addIfUnchanged(const std::vector<std::pair<fs::path, FileStamp>>& files) {
    Stamps stamps;
    const fs::path scratch = fs::canonical(m_folder.scratch());
    for (const auto& [path, stored] : files) {
        // An inner area comes before those around it.
        const auto within = [&](const OutputArea& area) {
            return path.lexically_relative(scratch / area.folder).string();
        };
        const auto* area = std::ranges::find_if(outputAreas, staysInside, within);
        const auto file =
            area == outputAreas.end() ? std::nullopt : runFileAt(path, std::string(area->name) + "/" + within(*area));
        if (file && file->stamp.size == stored.size && file->stamp.modified == stored.modified) {
            stamps[file->name] = file->stamp;
        }
    }
    add(stamps);
}

bool Baseline::holds(const RunFile& file) const {
    const auto found = m_stamps.find(file.name);
    return found != m_stamps.end() && found->second == file.stamp;
}

bool Baseline::holdsAll() const {
    return walkRunFiles(m_folder, [this](const RunFile& file) { return holds(file); });
}

RunFileVisitor Baseline::backdater(Stamps& stamps) {
    // Whole and even seconds, which every file system can store.
    const std::int64_t time = ((wallClock() / 2000) - 1) * 2 * nanosPerSecond;
    return [&stamps, time](const RunFile& file) {
        setModified(file.path, time);
        stamps[file.name] = {file.stamp.size, time, file.stamp.inode};
        return true;
    };
}

void Baseline::add(const Stamps& stamps) {
    File(m_folder.baseline(), O_WRONLY | O_CREAT | O_APPEND).write(frameOf(pack(stamps)));
    for (const auto& [name, stamp] : stamps) {
        m_stamps[name] = stamp;
    }
}

} // namespace thresher
