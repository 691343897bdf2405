#pragma once

#include "common/base/ids.h"

namespace thresher {

enum class MediaKind : std::uint8_t { Image, Audio, Video, Histogram, Table, Text };
constexpr auto enumNames(MediaKind /*kind*/) {
    return std::array{"image", "audio", "video", "histogram", "table", "text"};
}

/// One thing other than a number that a run has reported. Its bytes are a file in a set on the run's server.
struct MediaItem {
    std::string name;
    std::int64_t step = 0;
    MediaKind kind = MediaKind::Image;
    std::string caption;
    Millis time = 0;
    /// Within its set. The ending comes from the bytes, and never from the script.
    std::string file;
    std::int64_t size = 0;
    std::string sha256;
    THRESHER_FIELDS(MediaItem, name, step, kind, caption, time, file, size, sha256)
};

} // namespace thresher
