#include "agentd/storage/outputs/set_writer.h"

#include "agentd/storage/outputs/equal_files.h"
#include "common/os/verified_file.h"

#include <algorithm>
#include <set>

#include <fcntl.h>
#include <unistd.h>

namespace thresher {

SetWriter::SetWriter(CheckpointStore store, std::string uuid, std::stop_token stop)
    : m_store(std::move(store)), m_folder(m_store.root() / std::move(uuid)), m_stop(std::move(stop)) {}

void SetWriter::addFile(const RunFile& file, const std::string& name) const {
    checkStop();
    const fs::path target = m_folder / name;
    fs::create_directories(target.parent_path());
    std::error_code error;
    if (!file.isLink && ::access(file.path.c_str(), R_OK) != 0) {
        fs::permissions(file.path, fs::perms::owner_read, fs::perm_options::add, error);
    }
    if (!file.isLink && !file.isShared && !error) {
        if (fs::rename(file.path, target, error); !error) {
            return;
        }
    }
    // The original stays until its copy is safe.
    fs::remove(target);
    fs::copy_file(file.path, target);
    setModified(target, file.stamp.modified);
    syncPath(target);
    fs::remove(file.path, error);
}

bool SetWriter::inherit(const fs::path& set, const OutputLayout::Entry& entry) {
    checkStop();
    const fs::path source = set / entry.file.path;
    const fs::path target = m_folder / entry.file.path;
    std::error_code error;
    if (std::cmp_not_equal(fs::file_size(source, error), entry.file.size)) {
        return false;
    }
    // A file may have taken the place of its folder, or a folder its own.
    if (fs::create_directories(target.parent_path(), error); error || fs::is_directory(target)) {
        return false;
    }
    fs::remove(target);
    if (fs::create_hard_link(source, target, error); error) {
        fs::copy_file(source, target);
    }
    m_inherited[entry.file.path] = entry;
    return true;
}

bool SetWriter::has(const std::string& name) const {
    std::error_code absent;
    return fs::exists(m_folder / name, absent);
}

SetWriter::Sealed SetWriter::seal(bool sharesEqualFiles) const {
    Sealed sealed;
    fs::create_directories(m_folder);
    for (const auto& found : fs::recursive_directory_iterator(m_folder)) {
        const std::string name = found.path().lexically_relative(m_folder);
        if (const auto known = m_inherited.find(name); known != m_inherited.end()) {
            sealed.files.push_back(known->second);
        } else if (const auto file = runFileAt(found.path(), name)) {
            sealed.files.push_back(
                {{name, file->stamp.size, hashOf(file->path), file->isExecutable}, file->stamp.modified});
        }
    }
    std::ranges::sort(sealed.files, {},
                      [](const OutputLayout::Entry& entry) -> const auto& { return entry.file.path; });
    sync(sealed.files);

    const EqualFiles equal(m_store.root());
    for (const auto& [file, modified] : sealed.files) {
        checkStop();
        const bool isShared = sharesEqualFiles && equal.share(m_folder / file.path, file);
        sealed.storedBytes += isShared || m_inherited.contains(file.path) ? 0 : file.size;
    }
    return sealed;
}

void SetWriter::checkStop() const {
    if (m_stop.stop_requested()) {
        fail("run.supervisor_stopped");
    }
}

std::string SetWriter::hashOf(const fs::path& path) const {
    constexpr std::int64_t piece = 1 << 20;
    const File file(path, O_RDONLY);
    FastSha256 hash;
    for (std::int64_t offset = 0, size = file.size(); offset < size; offset += piece) {
        checkStop();
        hash.add(file.read(offset, std::min(piece, size - offset)));
    }
    return hash.hex();
}

void SetWriter::sync(const std::vector<OutputLayout::Entry>& files) const {
    // Syncing the whole disk also waits for what others have written, so it pays only for many files.
    constexpr std::size_t fewFiles = 200;
    if (files.size() > fewFiles) {
        if (::syncfs(File(m_folder, O_RDONLY).descriptor()) != 0) {
            failWithErrno(m_folder);
        }
        return;
    }
    std::set<fs::path> paths{m_folder};
    for (const auto& [file, modified] : files) {
        for (fs::path path = m_folder / file.path; paths.insert(path).second; path = path.parent_path()) {
        }
    }
    std::ranges::for_each(paths, syncPath);
}

} // namespace thresher
