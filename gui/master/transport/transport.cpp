#include "gui/master/transport/transport.h"

#include "common/os/system.h"

#include <cstdlib>

namespace thresher {

Millis usualSilenceLimit() {
    // A test that loses the link a hundred times cannot wait five seconds for each.
    static const auto shortened = environmentVariable("THRESHER_TEST_SILENCE_MS");
    return shortened ? std::max(50LL, std::strtoll(shortened->c_str(), nullptr, 10)) : 5000;
}

Millis pingInterval() {
    return usualSilenceLimit() / 5;
}

} // namespace thresher
