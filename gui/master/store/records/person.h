#pragma once

#include "common/base/fields.h"

namespace thresher {

/// Somebody who may attach over TCP.
struct Person {
    std::string name;
    /// The public one, in hexadecimal.
    std::string key;
    bool isAdmin = false;
    THRESHER_FIELDS(Person, name, key, isAdmin)
};

} // namespace thresher
