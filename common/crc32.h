#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace thresher {

/// The CRC of zlib, here as a header because the supervisor and the C++ Core API link no library for it.
inline std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> entries{};
        for (std::uint32_t index = 0; index < entries.size(); ++index) {
            std::uint32_t entry = index;
            for (int bit = 0; bit < 8; ++bit) {
                entry = (entry >> 1U) ^ ((entry & 1U) != 0 ? 0xEDB88320U : 0U);
            }
            entries[index] = entry;
        }
        return entries;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc = table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ (crc >> 8U);
    }
    return ~crc;
}

} // namespace thresher
