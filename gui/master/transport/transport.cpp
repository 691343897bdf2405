#include "gui/master/transport/transport.h"

#include <cstdlib>

namespace thresher {

Millis usualSilenceLimit() {
    // A test that loses the link a hundred times cannot wait five seconds for each.
    static const char* shortened = std::getenv("THRESHER_TEST_SILENCE_MS");
    return shortened != nullptr ? std::max(50LL, std::strtoll(shortened, nullptr, 10)) : 5000;
}

Millis pingInterval() {
    return usualSilenceLimit() / 5;
}

} // namespace thresher
