#pragma once

#include <source_location>
#include <stdexcept>
#include <string>

namespace thresher {

/// A bug of ours, as opposed to a Failure, which the user or the machine has caused.
class BrokenInvariant : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

/// Asserts, in every kind of build. It throws, so that a master can fail one request and go on with the others.
inline void invariant(bool holds, const char* rule, std::source_location place = std::source_location::current()) {
    if (!holds) {
        throw BrokenInvariant(std::string("a bug in ") + place.function_name() + ": it should hold that " + rule);
    }
}

} // namespace thresher
