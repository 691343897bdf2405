#pragma once

#include "common/base/text.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace thresher {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int fd) : m_fd(fd) {}
    Descriptor(Descriptor&& other) noexcept : m_fd(std::exchange(other.m_fd, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(m_fd, other.m_fd);
        return *this;
    }
    ~Descriptor();

    [[nodiscard]] int get() const { return m_fd; }
    explicit operator bool() const { return m_fd >= 0; }

private:
    int m_fd = -1;
};

enum class OpenMode : std::uint8_t {
    Read,
    /// Reads and writes a file that exists.
    Update,
    /// Makes the file, or empties it.
    Replace,
    /// Fails if the file exists.
    CreateNew,
    /// Makes the file if need be.
    Append
};

/// An open file whose errors name it. New files are private to their owner unless `mode` says otherwise.
class File {
public:
    File(fs::path path, OpenMode openMode, unsigned mode = 0600);
    /// `flags` are those of open(2).
    File(fs::path path, int flags, unsigned mode = 0600);

    /// Up to `size` bytes; fewer only at the end of the file.
    [[nodiscard]] std::string read(std::int64_t offset, std::size_t size) const;
    void write(std::string_view bytes) const;
    void truncate(std::int64_t size) const;
    /// Lengthens the file by taking room on the disk, without writing. False, with the length as it was, on a disk that
    /// cannot or does not really take it.
    [[nodiscard]] bool occupy(std::int64_t bytes) const;
    void sync() const;
    [[nodiscard]] std::int64_t size() const;
    [[nodiscard]] int descriptor() const { return m_descriptor.get(); }

private:
    fs::path m_path;
    Descriptor m_descriptor;
};

/// Throws the Failure for `errno`.
[[noreturn]] void failWithErrno(const fs::path& path);

std::string readFile(const fs::path& path);
void writeFile(const fs::path& path, std::string_view bytes);
/// Writes aside, syncs and renames, so that the file is whole or absent after a power cut.
void writeFileDurably(const fs::path& path, std::string_view bytes);
void syncPath(const fs::path& path);
void syncAllDisks();
void createPrivateFolder(const fs::path& path);
/// Removes as much as it can, read-only folders included, and never follows a link.
void removeTree(const fs::path& path);

/// Removes a file or folder when it goes out of scope. An empty path is left alone.
class RemovedAtEnd {
public:
    explicit RemovedAtEnd(fs::path path) : m_path(std::move(path)) {}
    RemovedAtEnd(const RemovedAtEnd&) = delete;
    RemovedAtEnd& operator=(const RemovedAtEnd&) = delete;
    ~RemovedAtEnd() { removeTree(m_path); }

private:
    fs::path m_path;
};

/// A temporary file that no path leads to, open for reading and writing at its start.
File namelessFile(std::string_view contents = {});

/// A lock that lasts as long as the file stays open in any process; nothing if somebody else holds it.
std::optional<File> tryLock(const fs::path& path);
/// Whether `tryLock` would fail. Looking does not make a `tryLock` elsewhere fail.
bool isLocked(const fs::path& path);

/// The free room on the disk that `folder` is on, or would be made on; nothing if the disk does not say.
std::optional<std::int64_t> freeBytesOf(fs::path folder);

/// Whether this user may read the file, or list and enter the folder.
bool mayRead(const fs::path& path, bool isFolder);

} // namespace thresher
