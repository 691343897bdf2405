#include "agentd/storage/store_claim.h"

#include <algorithm>
#include <charconv>

namespace thresher {

std::string claimsFolderOf(const Owner& owner) {
    return "thresher-" + owner.workspace + "/";
}

std::string claimFileOf(const Owner& owner) {
    return claimsFolderOf(owner) + std::to_string(owner.epoch);
}

bool isClaimedByOther(const std::vector<std::string>& claims, const Owner& owner, std::int64_t savedAt) {
    return std::ranges::any_of(claims, [&](const std::string& name) {
        std::int64_t epoch = 0;
        const char* end = name.data() + name.size();
        // An epoch after the first is also the time at which it began.
        return std::from_chars(name.data(), end, epoch).ptr == end && epoch > owner.epoch && savedAt <= epoch;
    });
}

} // namespace thresher
