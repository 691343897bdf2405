#include "gui/client/tree_archive.h"

#include "common/base/message.h"
#include "common/base/text.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <memory>
#include <system_error>

namespace thresher {
namespace {

using ArchiveHandle = std::unique_ptr<archive, decltype(&archive_free)>;
constexpr int streamBlock = 1 << 16;

std::string causeIn(archive* handle) {
    const char* words = archive_error_string(handle);
    std::string cause = words != nullptr ? words : "";
    // libarchive marks the faults of an archive itself with these two numbers.
    if (const int number = archive_errno(handle); number > 0 && std::errc{number} != std::errc::illegal_byte_sequence &&
                                                  std::errc{number} != std::errc::invalid_argument) {
        cause += " (" + std::generic_category().message(number) + ")";
    }
    return cause;
}

class TreePacker {
public:
    TreePacker(fs::path root, const ByteSink& sink) : m_root(std::move(root)), m_sink(sink) {
        const auto write = [](archive* /*writer*/, void* self, const void* bytes, std::size_t size) {
            // A refusal is no error of libarchive's: the packer stops at its next step.
            static_cast<TreePacker*>(self)->send({static_cast<const char*>(bytes), size});
            return static_cast<la_ssize_t>(size);
        };
        archive_read_disk_set_behavior(m_disk.get(), ARCHIVE_READDISK_NO_ACL | ARCHIVE_READDISK_NO_FFLAGS |
                                                         ARCHIVE_READDISK_NO_SPARSE | ARCHIVE_READDISK_NO_XATTR);
        // GNU tar keeps names as bytes, whatever the locale.
        check(archive_write_set_format_gnutar(m_writer.get()), m_writer, m_root);
        check(archive_write_set_bytes_per_block(m_writer.get(), streamBlock), m_writer, m_root);
        check(archive_write_set_bytes_in_last_block(m_writer.get(), 1), m_writer, m_root);
        check(archive_write_open(m_writer.get(), this, nullptr, write, nullptr), m_writer, m_root);
        archive_entry_linkresolver_set_strategy(m_links.get(), archive_format(m_writer.get()));
    }
    TreePacker(const TreePacker&) = delete;
    TreePacker& operator=(const TreePacker&) = delete;
    /// Freeing the writer fills an unfinished file with zeros and ends the archive, which the reader must not get.
    ~TreePacker() { m_isSending = false; }

    void addTree(const fs::path& name) {
        const fs::path path = m_root / name;
        const fs::file_status status = fs::symlink_status(path);
        if (!m_isSending || fs::is_socket(status)) {
            return;
        }
        addEntry(name);
        if (fs::is_directory(status)) {
            for (const fs::directory_entry& child : fs::directory_iterator(path)) {
                addTree(name / child.path().filename());
            }
        }
    }

    void finish() {
        if (m_isSending) {
            check(archive_write_close(m_writer.get()), m_writer, m_root);
        }
    }

private:
    static void check(la_ssize_t status, const ArchiveHandle& handle, const fs::path& path) {
        if (status < 0) {
            fail("file.error", {{"path", path.string()}, {"cause", causeIn(handle.get())}});
        }
    }

    void send(std::string_view bytes) { m_isSending = m_isSending && m_sink(bytes); }

    void addEntry(const fs::path& name) {
        const fs::path path = m_root / name;
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_copy_sourcepath(entry.get(), path.c_str());
        archive_entry_copy_pathname(entry.get(), name.c_str());
        check(archive_read_disk_entry_from_file(m_disk.get(), entry.get(), -1, nullptr), m_disk, path);
        // For tar, this only turns a file that was seen before into a link of size 0.
        archive_entry* header = entry.get();
        archive_entry* deferred = nullptr;
        archive_entry_linkify(m_links.get(), &header, &deferred);
        check(archive_write_header(m_writer.get(), header), m_writer, path);
        if (archive_entry_filetype(header) == AE_IFREG) {
            addContents(path, archive_entry_size(header));
        }
    }

    void addContents(const fs::path& path, std::int64_t size) {
        constexpr std::int64_t largestPiece = 1 << 20;
        const File file(path, OpenMode::Read);
        for (std::int64_t done = 0; done < size && m_isSending;) {
            const std::string piece = file.read(done, std::min(largestPiece, size - done));
            if (piece.empty()) {
                fail("file.shrank", {{"path", path.string()}});
            }
            check(archive_write_data(m_writer.get(), piece.data(), piece.size()), m_writer, path);
            done += std::ssize(piece);
        }
    }

    fs::path m_root;
    const ByteSink& m_sink;
    bool m_isSending = true;
    ArchiveHandle m_disk{archive_read_disk_new(), archive_free};
    ArchiveHandle m_writer{archive_write_new(), archive_free};
    std::unique_ptr<archive_entry_linkresolver, decltype(&archive_entry_linkresolver_free)> m_links{
        archive_entry_linkresolver_new(), archive_entry_linkresolver_free};
};

} // namespace

void packTrees(const fs::path& root, const std::vector<fs::path>& paths, const ByteSink& sink) {
    TreePacker packer(root, sink);
    for (const fs::path& path : paths) {
        packer.addTree(path);
    }
    packer.finish();
}

void unpackTrees(int descriptor, const fs::path& folder) {
    // Links are refused anywhere in an entry's path, so those that lead to the folder are resolved first.
    const fs::path root = fs::canonical(folder);
    const auto placeOf = [&](const char* name) {
        if (name == nullptr || !staysInside(name)) {
            fail("file.escapes", {{"path", name != nullptr ? name : ""}});
        }
        return root / name;
    };
    // libarchive only warns when it cannot write a file, so a warning fails too.
    const auto check = [](int status, const ArchiveHandle& handle) {
        if (status < ARCHIVE_OK) {
            fail("move.cannot_unpack", {{"cause", causeIn(handle.get())}});
        }
        return status;
    };
    const ArchiveHandle reader(archive_read_new(), archive_free);
    const ArchiveHandle disk(archive_write_disk_new(), archive_free);
    check(archive_write_disk_set_options(disk.get(), ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS), disk);
    check(archive_read_support_format_tar(reader.get()), reader);
    check(archive_read_open_fd(reader.get(), descriptor, streamBlock), reader);
    for (archive_entry* entry = nullptr;
         check(archive_read_next_header(reader.get(), &entry), reader) != ARCHIVE_EOF;) {
        archive_entry_copy_pathname(entry, placeOf(archive_entry_pathname(entry)).c_str());
        if (const char* original = archive_entry_hardlink(entry)) {
            archive_entry_copy_hardlink(entry, placeOf(original).c_str());
        }
        check(archive_read_extract2(reader.get(), entry, disk.get()), reader);
    }
    check(archive_write_close(disk.get()), disk);
}

} // namespace thresher
