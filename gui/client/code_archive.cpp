#include "gui/client/code_snapshot.h"

#include "gui/client/client.h"

#include <archive.h>
#include <archive_entry.h>

namespace thresher {
namespace {

class ArchiveWriter {
public:
    ArchiveWriter() {
        const auto append = [](archive* /*writer*/, void* target, const void* bytes, std::size_t size) {
            static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), size);
            return static_cast<la_ssize_t>(size);
        };
        // GNU tar keeps names as bytes, whatever the locale.
        check(archive_write_set_format_gnutar(m_writer.get()));
        check(archive_write_add_filter_zstd(m_writer.get()));
        check(archive_write_set_bytes_in_last_block(m_writer.get(), 1));
        check(archive_write_open(m_writer.get(), &m_packed, nullptr, append, nullptr));
    }

    void add(archive_entry* header, const std::string& contents) {
        archive_entry_set_size(header, std::ssize(contents));
        check(archive_write_header(m_writer.get(), header));
        check(archive_write_data(m_writer.get(), contents.data(), contents.size()));
    }

    std::string finish() {
        check(archive_write_close(m_writer.get()));
        return std::move(m_packed);
    }

private:
    void check(la_ssize_t status) const {
        if (status < 0) {
            fail("snapshot.cannot_pack", {{"cause", archive_error_string(m_writer.get())}});
        }
    }

    std::string m_packed;
    std::unique_ptr<archive, decltype(&archive_write_free)> m_writer{archive_write_new(), archive_write_free};
};

void forEachEntry(std::string_view packed,
                  const std::function<void(archive_entry*, const std::string& contents)>& visit) {
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_WARN) {
            const char* cause = archive_error_string(reader.get());
            fail("snapshot.unreadable", {{"cause", cause != nullptr ? cause : ""}});
        }
        return status;
    };
    check(archive_read_support_format_tar(reader.get()));
    check(archive_read_support_filter_zstd(reader.get()));
    check(archive_read_open_memory(reader.get(), packed.data(), packed.size()));
    std::int64_t total = 0;
    for (archive_entry* header = nullptr; check(archive_read_next_header(reader.get(), &header)) != ARCHIVE_EOF;) {
        // An imported archive may claim any size.
        const auto size = std::clamp<std::int64_t>(archive_entry_size(header), 0, INT32_MAX);
        if (total += size; total > 2 * largestSnapshot) {
            fail("snapshot.unreadable", {{"cause", sizeText(total)}});
        }
        std::string contents(size, '\0');
        check(archive_read_data(reader.get(), contents.data(), contents.size()));
        visit(header, contents);
    }
}

} // namespace

std::string packCode(const CodeListing& listing) {
    ArchiveWriter writer;
    for (const CodeListing::Entry& entry : listing.entries) {
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> header(archive_entry_new(),
                                                                                   archive_entry_free);
        const bool isFile = entry.type == fs::file_type::regular;
        archive_entry_set_pathname(header.get(), entry.path.c_str());
        archive_entry_set_filetype(header.get(), isFile ? AE_IFREG : AE_IFDIR);
        archive_entry_set_perm(header.get(), isFile && !entry.isExecutable ? 0644 : 0755);
        if (entry.type == fs::file_type::symlink) {
            archive_entry_set_filetype(header.get(), AE_IFLNK);
            archive_entry_set_symlink(header.get(), entry.linkTarget.c_str());
        }
        writer.add(header.get(), isFile ? readFile(listing.root / entry.path) : "");
    }
    return writer.finish();
}

std::string editCode(std::string_view packed, const std::function<std::string(const std::string&)>& edit) {
    ArchiveWriter writer;
    forEachEntry(packed,
                 [&](archive_entry* header, const std::string& contents) { writer.add(header, edit(contents)); });
    return writer.finish();
}

std::map<std::string, std::string> fetchCode(Client& client, ExperimentId experiment, int revision) {
    std::string packed;
    for (std::int64_t index = 0;; ++index) {
        const Bytes piece = client.call(api::ReadCode{experiment, index, revision}).bytes;
        if (piece.empty()) {
            break;
        }
        packed += piece.view();
    }
    std::map<std::string, std::string> files;
    forEachEntry(packed, [&](archive_entry* header, const std::string& contents) {
        if (const char* target = archive_entry_symlink(header)) {
            files[archive_entry_pathname(header)] = target;
        } else if (archive_entry_filetype(header) == AE_IFREG) {
            files[archive_entry_pathname(header)] = contents;
        }
    });
    return files;
}

} // namespace thresher
