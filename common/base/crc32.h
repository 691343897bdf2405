#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace thresher {

/// The checksum of the ring's records, which equals zlib's. It is written out because the C++ Core API is compiled in
/// users' projects, which need not have zlib, and because zlib takes records this short a byte at a time.
inline std::uint32_t crc32(std::string_view bytes) {
    constexpr std::size_t stride = 16;
    // Table n has the effect of a byte with n more behind it, so the lookups of one stride do not wait for each other.
    static constexpr auto tables = [] {
        std::array<std::array<std::uint32_t, 256>, stride> entries{};
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t entry = byte;
            for (auto& table : entries) {
                for (int bit = 0; bit < 8; ++bit) {
                    entry = (entry >> 1U) ^ ((entry & 1U) != 0 ? 0xEDB88320U : 0U);
                }
                table[byte] = entry;
            }
        }
        return entries;
    }();
    std::uint32_t crc = ~0U;
    const auto advance = [&]<std::size_t... Place>(std::index_sequence<Place...>) {
        constexpr std::size_t count = sizeof...(Place);
        const auto byteAt = [&](std::size_t place) {
            return (static_cast<std::uint8_t>(bytes[place]) ^ (place < 4 ? crc >> (8 * place) : 0)) & 0xFFU;
        };
        for (; bytes.size() >= count; bytes.remove_prefix(count)) {
            crc = (tables[count - 1 - Place][byteAt(Place)] ^ ... ^ (count == 1 ? crc >> 8U : 0));
        }
    };
    advance(std::make_index_sequence<stride>());
    advance(std::make_index_sequence<4>());
    advance(std::make_index_sequence<1>());
    return ~crc;
}

} // namespace thresher
