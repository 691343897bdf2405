#pragma once

#include "gui/api/api.h"

namespace thresher {

/// The media as files to download, in the same order: `NAME/STEP.png`, and `NAME/STEP-2.png` for a second of that step.
std::vector<api::OutputFile> filesOfMedia(const std::vector<api::MediaView>& media);

} // namespace thresher
