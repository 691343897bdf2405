#include "agentd/storage/outputs/equal_files.h"

#include "common/os/crypto.h"
#include "common/os/verified_file.h"

namespace thresher {

bool EqualFiles::share(const fs::path& path, const ManifestEntry& file) const {
    std::error_code error;
    if (file.size == 0) {
        return false;
    }
    fs::create_directory(m_folder, error);
    const fs::path common = placeOf(file);
    if (fs::create_hard_link(path, common, error); error != std::errc::file_exists) {
        return false;
    }
    if (fs::equivalent(path, common, error)) {
        return true;
    }
    const fs::path aside = m_folder / randomUuid();
    const RemovedAtEnd tidy(aside);
    return !errorOf([&] {
        fs::create_hard_link(common, aside);
        // A sound file must not give way to one that has been damaged since it was stored.
        if (FastSha256::ofFile(aside) != file.sha256) {
            fs::remove(common);
            fail("checkpoint.damaged");
        }
        fs::rename(aside, path);
    });
}

void EqualFiles::release(const std::vector<ManifestEntry>& files) const {
    for (const ManifestEntry& file : files) {
        if (std::error_code absent;
            file.size > 0 && fromHex(file.sha256) && fs::hard_link_count(placeOf(file), absent) == 1) {
            fs::remove(placeOf(file), absent);
        }
    }
}

} // namespace thresher
