#pragma once

#include "common/os/files.h"
#include "common/wire/media.h"

namespace thresher {

/// The ending that the file's bytes call for, without a dot. Fails with the reason if it is too large, cut short, or
/// in no format of that kind.
std::string endingOfMedia(const fs::path& file, MediaKind kind);

} // namespace thresher
