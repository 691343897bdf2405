#include "common/serial/frames.h"

#include "common/base/message.h"

#include <zlib.h>

#include <charconv>

namespace thresher {
namespace {

std::uint32_t checksumOf(std::string_view bytes) {
    return static_cast<std::uint32_t>(::crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

struct FrameHeader {
    std::uint32_t size;
    std::uint32_t check;
};
static_assert(sizeof(FrameHeader) == frameHeaderSize);

FrameHeader headerAt(std::string_view bytes) {
    FrameHeader header{};
    bytes.copy(reinterpret_cast<char*>(&header), sizeof header);
    return header;
}

} // namespace

std::string frameOf(std::string_view payload) {
    const FrameHeader header{static_cast<std::uint32_t>(payload.size()), checksumOf(payload)};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(payload);
}

std::size_t frameSizeAt(std::string_view bytes) {
    return bytes.size() < frameHeaderSize ? 0 : frameHeaderSize + headerAt(bytes).size;
}

std::vector<std::string_view> takeFrames(std::string_view& bytes) {
    std::vector<std::string_view> payloads;
    for (auto size = frameSizeAt(bytes); size > frameHeaderSize && size <= bytes.size(); size = frameSizeAt(bytes)) {
        const std::string_view payload = bytes.substr(frameHeaderSize, size - frameHeaderSize);
        if (checksumOf(payload) != headerAt(bytes).check) {
            break;
        }
        payloads.push_back(payload);
        bytes.remove_prefix(size);
    }
    return payloads;
}

bool hasFormat(std::string_view bytes, std::string_view firstLine) {
    const std::string_view name = firstLine.substr(0, firstLine.rfind(' ') + 1);
    const auto versionIn = [&](std::string_view line) {
        std::int64_t version = 0;
        std::from_chars(line.begin() + name.size(), line.end(), version);
        return version;
    };
    if (bytes.starts_with(name) && versionIn(bytes) > versionIn(firstLine)) {
        fail("format.newer",
             {{"what", name.substr(0, name.size() - 1)}, {"found", versionIn(bytes)}, {"known", versionIn(firstLine)}});
    }
    return bytes.starts_with(firstLine);
}

} // namespace thresher
