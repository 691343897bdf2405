#include "agentd/host/gpus/gpu_board.h"

#include "agentd/host/process_table.h"
#include "common/os/crypto.h"
#include "common/os/log.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace thresher {
namespace {

using namespace std::chrono_literals;

/// These names are shared with other users' agents, of any release: `claim.<GPU>.<agent>.<random>`, and
/// `release.<GPU>` with anything after a further dot.
constexpr std::string_view claimPrefix = "claim.";
constexpr std::string_view requestPrefix = "release.";
constexpr auto requestLifetime = 1h;

/// Whatever the umask, and never through a link that somebody has put there.
File createReadable(const fs::path& path) {
    File file(path, O_WRONLY | O_CREAT | O_EXCL);
    ::fchmod(file.descriptor(), 0644);
    return file;
}

std::string fieldAfter(const std::string& name, std::string_view prefix) {
    return name.substr(prefix.size(), name.find('.', prefix.size()) - prefix.size());
}

} // namespace

GpuBoard::GpuBoard(std::string agentId) : m_folder("/tmp/thresher-gpus"), m_agentId(std::move(agentId)) {
    if (const char* folder = std::getenv("THRESHER_GPU_BOARD")) {
        m_folder = folder;
    }
}

File GpuBoard::claim(const std::string& uuid) const {
    prepare();
    File file = createReadable(m_folder / (std::string(claimPrefix) + uuid + "." + m_agentId + toHex(randomBytes(4))));
    // Shared holders are only ever somebody's brief look, unless that somebody has been stopped.
    for (int tries = 0; ::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0; ++tries) {
        if (tries > 100'000) {
            failWithErrno(m_folder);
        }
    }
    return file;
}

GpuBoard::Postings GpuBoard::read() const {
    Postings postings;
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(m_folder, error)) {
        const std::string name = entry.path().filename();
        const auto age = fs::file_time_type::clock::now() - entry.last_write_time(error);
        if (error || !fs::is_regular_file(entry.symlink_status(error))) {
            continue;
        }
        const bool isOurs = name.find("." + m_agentId) != std::string::npos;
        if (name.starts_with(requestPrefix) && age < requestLifetime) {
            postings.requests.push_back({fieldAfter(name, requestPrefix), ownerOfFile(entry.path())});
        } else if (name.starts_with(claimPrefix) && !isLocked(entry.path())) {
            // A young one may be just about to be locked.
            if (isOurs || age > 1min) {
                fs::remove(entry.path(), error);
            }
        } else if (name.starts_with(claimPrefix) && !isOurs) {
            postings.claims.push_back({fieldAfter(name, claimPrefix), ownerOfFile(entry.path())});
        }
    }
    return postings;
}

void GpuBoard::prepare() const {
    if (fs::create_directory(m_folder)) {
        fs::permissions(m_folder, fs::perms::all | fs::perms::sticky_bit);
    }
    if (fs::exists(fs::symlink_status(instructions()))) {
        return;
    }
    logIfFails("Writing the GPU board's instructions", [&] {
        const std::string folder = m_folder.string();
        createReadable(instructions())
            .write(
                "Somebody's hyperparameter search (Thresher) uses idle GPUs of this machine.\n"
                "It starts nothing on a GPU that you are using. To get one back, such as GPU 2 of nvidia-smi:\n\n"
                "    touch " +
                folder +
                "/release.2.$USER\n\n"
                "Its trial saves and leaves, within five minutes at most. The GPU is then left alone for an hour, and\n"
                "for as long as you use it. Write `all` in place of the number for every GPU. Remove the file to\n"
                "take the request back.\n");
    });
}

} // namespace thresher
