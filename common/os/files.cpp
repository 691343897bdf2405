#include "common/os/files.h"

#include "common/base/message.h"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace thresher {

Descriptor::~Descriptor() {
    if (m_fd >= 0) {
        ::close(m_fd);
    }
}

void failWithErrno(const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    fail("file.error", {{"path", path.string()}, {"cause", cause}});
}

File::File(fs::path path, int flags, unsigned mode)
    : m_path(std::move(path)), m_descriptor(::open(m_path.c_str(), flags | O_CLOEXEC, mode)) {
    if (!m_descriptor) {
        failWithErrno(m_path);
    }
}

std::string File::read(std::int64_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t done = 0;
    while (done < size) {
        const auto count = ::pread(descriptor(), &bytes[done], size - done, offset + static_cast<std::int64_t>(done));
        if (count == 0) {
            break;
        }
        if (count > 0) {
            done += count;
        } else if (errno != EINTR) {
            failWithErrno(m_path);
        }
    }
    bytes.resize(done);
    return bytes;
}

void File::write(std::string_view bytes) const {
    while (!bytes.empty()) {
        const auto count = ::write(descriptor(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(count);
        } else if (errno != EINTR) {
            failWithErrno(m_path);
        }
    }
}

void File::truncate(std::int64_t size) const {
    if (::ftruncate(descriptor(), size) != 0) {
        failWithErrno(m_path);
    }
}

void File::sync() const {
    // EINVAL: some file systems cannot sync a folder, and have nothing to lose by it.
    if (::fsync(descriptor()) != 0 && errno != EINVAL) {
        failWithErrno(m_path);
    }
}

std::int64_t File::size() const {
    struct stat status{};
    if (::fstat(descriptor(), &status) != 0) {
        failWithErrno(m_path);
    }
    return status.st_size;
}

std::string readFile(const fs::path& path) {
    const File file(path, O_RDONLY);
    std::string bytes;
    std::array<char, 1 << 16> buffer{};
    // Reads to the end instead of asking for the size, which pipes and /proc do not know.
    while (const auto count = ::read(file.descriptor(), buffer.data(), buffer.size())) {
        if (count > 0) {
            bytes.append(buffer.data(), count);
        } else if (errno != EINTR) {
            failWithErrno(path);
        }
    }
    return bytes;
}

void writeFile(const fs::path& path, std::string_view bytes) {
    File(path, O_WRONLY | O_CREAT | O_TRUNC).write(bytes);
}

void writeFileDurably(const fs::path& path, std::string_view bytes) {
    const fs::path aside = path.string() + ".new";
    writeFile(aside, bytes);
    syncPath(aside);
    fs::rename(aside, path);
    syncPath(fs::absolute(path).parent_path());
}

void syncPath(const fs::path& path) {
    File(path, O_RDONLY).sync();
}

void createPrivateFolder(const fs::path& path) {
    if (fs::create_directories(path)) {
        fs::permissions(path, fs::perms::owner_all);
    }
}

void removeTree(const fs::path& path) {
    std::error_code error;
    fs::remove_all(path, error);
    if (!error || !fs::is_directory(fs::symlink_status(path, error))) {
        return;
    }
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
    for (const auto& entry : fs::directory_iterator(path, error)) {
        removeTree(entry.path());
    }
    fs::remove(path, error);
}

std::optional<File> tryLock(const fs::path& path) {
    File file(path, O_RDWR | O_CREAT);
    while (::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            failWithErrno(path);
        }
        // A shared lock is only ever somebody's brief `isLocked`.
        if (isLocked(path)) {
            return std::nullopt;
        }
        std::this_thread::yield();
    }
    return file;
}

bool isLocked(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    return file && ::flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

std::optional<std::int64_t> freeBytesOf(fs::path folder) {
    std::error_code error;
    for (folder = fs::absolute(folder, error); !fs::exists(folder, error) && folder.has_relative_path();) {
        folder = folder.parent_path();
    }
    const fs::space_info space = fs::space(folder, error);
    // Some network file systems give no figures at all.
    return error || space.capacity == 0 ? std::nullopt : std::optional(static_cast<std::int64_t>(space.available));
}

bool staysInside(std::string_view relativePath) {
    const fs::path path(relativePath);
    return !path.empty() && path.is_relative() && relativePath.find('\0') == std::string_view::npos &&
           std::none_of(path.begin(), path.end(), [](const fs::path& part) { return part == ".."; });
}

std::string lastLineOf(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
    return std::string(text.substr(text.find_last_of('\n') + 1));
}

std::string sizeText(std::int64_t bytes) {
    constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < units.size(); ++unit) {
        size /= 1024;
    }
    return displayText(std::round(size * 10) / 10) + " " + units.at(unit);
}

} // namespace thresher
