#include "agentd/storage/unpacked_code.h"

#include "common/os/file_check.h"
#include "common/wire/state_file.h"

namespace thresher {
namespace {

[[noreturn]] void disownCode(const fs::path& folder, const fs::path& damaged) {
    fs::remove(UnpackedCode::listingOf(folder));
    throw DamagedCode(damaged);
}

bool hasListedMode(const fs::path& folder, const ManifestEntry& file) {
    std::error_code absent;
    const fs::perms mode = fs::status(folder / file.path, absent).permissions();
    return ((mode & fs::perms::owner_exec) != fs::perms::none) == file.executable;
}

} // namespace

void copyCode(const fs::path& folder, const fs::path& target) {
    UnpackedCode code;
    if (errorOf([&] { code = readState<UnpackedCode>(UnpackedCode::listingOf(folder)); })) {
        disownCode(folder, UnpackedCode::listingOf(folder));
    }
    fs::create_directories(target);
    for (const ManifestEntry& file : code.files) {
        if (file.path.ends_with('/')) {
            fs::create_directory(target / file.path);
            continue;
        }
        if (!hasListedMode(folder, file) || !isAsListed(folder, file)) {
            disownCode(folder, folder / file.path);
        }
        try {
            fs::copy_file(folder / file.path, target / file.path);
        } catch (const fs::filesystem_error& error) {
            // The agent may be replacing the folder at this moment.
            if (error.code() == std::errc::no_such_file_or_directory) {
                disownCode(folder, folder / file.path);
            }
            throw;
        }
    }
    for (const auto& [path, destination] : code.links) {
        fs::create_symlink(destination, target / path);
    }
}

} // namespace thresher
