#pragma once

#include "agentd/storage/run_folder.h"

#include <stop_token>

namespace thresher {

/// Checks what the run takes from the experiment before it, and gives it private copies.
void copyInheritance(const RunFolder& folder, const Launch& launch, const std::stop_token& stop);

/// The folders of those copies, by the names of their placeholders.
Json inheritedFolders(const RunFolder& folder, const Inheritance& inheritance);

} // namespace thresher
