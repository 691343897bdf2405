#include "common/os/files.h"

#include "common/base/message.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace thresher {
namespace {

int flagsFor(OpenMode openMode) {
    switch (openMode) {
    case OpenMode::Read:
        break;
    case OpenMode::Update:
        return O_RDWR | O_NONBLOCK;
    case OpenMode::Replace:
        return O_WRONLY | O_CREAT | O_TRUNC;
    case OpenMode::CreateNew:
        return O_WRONLY | O_CREAT | O_EXCL;
    case OpenMode::Append:
        return O_WRONLY | O_CREAT | O_APPEND;
    }
    return O_RDONLY;
}

} // namespace

Descriptor::~Descriptor() {
    if (m_fd >= 0) {
        ::close(m_fd);
    }
}

void failWithErrno(const fs::path& path) {
    const std::string cause = std::generic_category().message(errno);
    fail("file.error", {{"path", path.string()}, {"cause", cause}});
}

File::File(fs::path path, OpenMode openMode, unsigned mode) : File(std::move(path), flagsFor(openMode), mode) {}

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

bool File::occupy(std::int64_t bytes) const {
    const std::int64_t start = size();
    struct stat status{};
    // ZFS accepts the call, and takes nothing.
    if (::fallocate(descriptor(), FALLOC_FL_KEEP_SIZE, start, bytes) != 0 || ::fstat(descriptor(), &status) != 0 ||
        status.st_blocks * S_BLKSIZE < start + bytes) {
        return false;
    }
    truncate(start + bytes);
    return true;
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

void syncAllDisks() {
    ::sync();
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

File namelessFile(std::string_view contents) {
    std::string path = fs::temp_directory_path() / "thresher-XXXXXX";
    if (const Descriptor created(::mkostemp(path.data(), O_CLOEXEC)); !created) {
        failWithErrno(path);
    }
    const RemovedAtEnd unlinked(path);
    writeFile(path, contents);
    return {path, OpenMode::Update};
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

bool mayRead(const fs::path& path, bool isFolder) {
    return ::access(path.c_str(), isFolder ? R_OK | X_OK : R_OK) == 0;
}

} // namespace thresher
