#include "common/wire/agent_protocol.h"

namespace thresher::wire {

std::string encode(const ToAgent& message) {
    return pack(message);
}

std::string encode(const ToMaster& message) {
    return pack(message);
}

ToAgent decodeToAgent(std::string_view bytes) {
    return unpack<ToAgent>(bytes);
}

ToMaster decodeToMaster(std::string_view bytes) {
    return unpack<ToMaster>(bytes);
}

} // namespace thresher::wire
