#include "common/series/block.h"

#include "common/message.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace thresher {
namespace {

constexpr std::size_t integerWidth = 8;
constexpr std::size_t largestPlainBlock = std::size_t{1} << 28U;

bool fitsFloat32(const Point& point) {
    const double roundTrip = static_cast<float>(point.value);
    return std::bit_cast<std::uint64_t>(roundTrip) == std::bit_cast<std::uint64_t>(point.value);
}

template <class WordAt>
void appendPlanes(std::string& plain, std::size_t count, std::size_t width, WordAt wordAt) {
    const std::size_t start = plain.size();
    plain.resize(start + (count * width));
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t word = wordAt(index);
        for (std::size_t plane = 0; plane < width; ++plane) {
            plain[start + (plane * count) + index] = static_cast<char>(word >> (8 * plane));
        }
    }
}

std::uint64_t wordAt(const char* planes, std::size_t count, std::size_t width, std::size_t index) {
    std::uint64_t word = 0;
    for (std::size_t plane = 0; plane < width; ++plane) {
        word |= std::uint64_t{static_cast<std::uint8_t>(planes[(plane * count) + index])} << (8 * plane);
    }
    return word;
}

} // namespace

std::string encodeBlock(std::span<const Point> points) {
    const bool narrow = std::ranges::all_of(points, fitsFloat32);
    const std::size_t valueWidth = narrow ? sizeof(float) : sizeof(double);
    std::string plain;
    for (const auto column : {&Point::step, &Point::time}) {
        // Unsigned, so that the difference of any two values wraps instead of overflowing.
        appendPlanes(plain, points.size(), integerWidth, [&](std::size_t index) {
            const auto before = static_cast<std::uint64_t>(index == 0 ? 0 : points[index - 1].*column);
            return static_cast<std::uint64_t>(points[index].*column) - before;
        });
    }
    appendPlanes(plain, points.size(), valueWidth, [&](std::size_t index) -> std::uint64_t {
        const double value = points[index].value;
        return narrow ? std::bit_cast<std::uint32_t>(static_cast<float>(value)) : std::bit_cast<std::uint64_t>(value);
    });

    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string block(1 + ZSTD_compressBound(plain.size()), static_cast<char>(valueWidth));
    const auto size = ZSTD_compressCCtx(context.get(), &block[1], block.size() - 1, plain.data(), plain.size(), 1);
    if (ZSTD_isError(size) != 0) {
        throw std::runtime_error(ZSTD_getErrorName(size));
    }
    block.resize(1 + size);
    return block;
}

void decodeBlock(std::string_view block, Points& points) {
    const std::size_t valueWidth = block.empty() ? 0 : static_cast<std::uint8_t>(block.front());
    block.remove_prefix(block.empty() ? 0 : 1);
    const auto size = ZSTD_getFrameContentSize(block.data(), block.size());
    const std::size_t pointWidth = (2 * integerWidth) + valueWidth;
    if ((valueWidth != sizeof(float) && valueWidth != sizeof(double)) || size > largestPlainBlock ||
        size % pointWidth != 0) {
        fail("store.damaged_block");
    }
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::string plain(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), plain.data(), size, block.data(), block.size()) != size) {
        fail("store.damaged_block");
    }

    const std::size_t count = size / pointWidth;
    std::uint64_t step = 0;
    std::uint64_t time = 0;
    for (std::size_t index = 0; index < count; ++index) {
        step += wordAt(plain.data(), count, integerWidth, index);
        time += wordAt(&plain[count * integerWidth], count, integerWidth, index);
        const auto bits = wordAt(&plain[2 * count * integerWidth], count, valueWidth, index);
        const double value = valueWidth == sizeof(float) ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                         : std::bit_cast<double>(bits);
        points.push_back({static_cast<std::int64_t>(step), static_cast<Millis>(time), value});
    }
}

} // namespace thresher
