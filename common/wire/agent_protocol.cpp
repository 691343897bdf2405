#include "common/wire/agent_protocol.h"

#include "common/serial/packing.h"
#include "common/wire/bulk.h"

namespace thresher::wire {

std::string encode(const ToAgent& message) {
    const auto* write = std::get_if<WriteFiles>(&message);
    return write != nullptr ? encodeBulk(write->ticket, write->bytes) : pack(message);
}

std::string encode(const ToMaster& message) {
    const auto* chunk = std::get_if<CheckpointChunk>(&message);
    return chunk != nullptr && !chunk->error ? encodeBulk(chunk->ticket, chunk->bytes) : pack(message);
}

ToAgent decodeToAgent(std::string_view bytes) {
    auto bulk = decodeBulk(bytes);
    return bulk ? WriteFiles{bulk->ticket, std::move(bulk->bytes)} : unpack<ToAgent>(bytes);
}

ToMaster decodeToMaster(std::string_view bytes) {
    auto bulk = decodeBulk(bytes);
    return bulk ? CheckpointChunk{bulk->ticket, std::move(bulk->bytes)} : unpack<ToMaster>(bytes);
}

} // namespace thresher::wire
