#pragma once

#include "common/os/files.h"
#include "common/series/block.h"

namespace thresher::cli {

/// A new file of TensorBoard's events, with scalars alone.
class EventFile {
public:
    explicit EventFile(const fs::path& path);
    /// TensorBoard's scalars are float32.
    void add(const std::string& tag, const Points& points) const;

private:
    File m_file;
};

} // namespace thresher::cli
