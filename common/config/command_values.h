#pragma once

#include "common/base/json.h"

#include <vector>

namespace thresher {

/// A word that follows an option in a command, or the right side of `NAME=value`.
struct CommandValue {
    /// With its dashes. Empty for a URL.
    std::string name;
    std::string value;
    /// Without `=`, the option may be a switch, and the value the next argument.
    bool isAssigned = false;
};

/// The values that stand literally in a command, which is text for a shell or a list of arguments. It looks inside
/// quotes too, since those may hold a whole command, as after `bash -c`.
std::vector<CommandValue> valuesInCommand(const Json& command);

} // namespace thresher
