#pragma once

#include "common/base/fields.h"

namespace thresher {

/// The workspace that an agent belongs to.
struct Owner {
    std::string workspace;
    std::int64_t epoch = 0;
    bool operator==(const Owner&) const = default;
    THRESHER_FIELDS(Owner, workspace, epoch)
};

} // namespace thresher
