#pragma once

#include "common/wire/owner.h"

/// A workspace that begins an epoch claims its shared folders and buckets, with an empty file of that number. The
/// original that it was copied from may have no server to hear of that from, and must not delete what both know.
namespace thresher {

/// At the top of the store.
std::string claimsFolderOf(const Owner& owner);
std::string claimFileOf(const Owner& owner);

/// Whether a checkpoint was there when another copy of the workspace took over. `claims` are the names in the folder.
bool isClaimedByOther(const std::vector<std::string>& claims, const Owner& owner, std::int64_t savedAt);

} // namespace thresher
