#include "gui/client/code_snapshot.h"

#include "gui/client/client.h"

#include <archive_entry.h>

namespace thresher {

std::string packCode(const CodeListing& listing) {
    SnapshotWriter writer;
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
    forEachSnapshotEntry(packed, [&](archive_entry* header, const std::string& contents) {
        if (const char* target = archive_entry_symlink(header)) {
            files[archive_entry_pathname(header)] = target;
        } else if (archive_entry_filetype(header) == AE_IFREG) {
            files[archive_entry_pathname(header)] = contents;
        }
    });
    return files;
}

} // namespace thresher
