#pragma once

#include "gui/client/client.h"

namespace thresher {

/// The media as files to download, in the same order: `NAME/STEP.png`, and `NAME/STEP-2.png` for a second of that step.
std::vector<api::OutputFile> filesOfMedia(const std::vector<api::MediaView>& media);

/// The item's whole file, with its hash checked. It fails at once if the item's server is offline.
std::string readMedia(Client& client, const api::MediaView& media);

} // namespace thresher
