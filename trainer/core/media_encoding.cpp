#include "trainer/core/media_encoding.h"

#include "common/base/crc32.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace thresher::core {
namespace {

std::string littleEndian(std::size_t number, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, number >>= 8U) {
        text += static_cast<char>(number & 0xffU);
    }
    return text;
}

std::string bigEndian(std::size_t number) {
    const std::string reversed = littleEndian(number, 4);
    return {reversed.rbegin(), reversed.rend()};
}

std::string pngChunk(const char* type, const std::string& data) {
    const std::string body = type + data;
    return bigEndian(data.size()) + body + bigEndian(crc32(body));
}

/// A zlib stream of stored blocks.
std::string storedStream(std::string_view bytes) {
    constexpr std::size_t largestBlock = 65'535;
    constexpr std::uint32_t modulus = 65'521;
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const char byte : bytes) {
        low = (low + static_cast<std::uint8_t>(byte)) % modulus;
        high = (high + low) % modulus;
    }
    std::string stream = "\x78\x01";
    while (!bytes.empty()) {
        const std::string_view block = bytes.substr(0, largestBlock);
        bytes.remove_prefix(block.size());
        stream +=
            littleEndian(bytes.empty() ? 1 : 0, 1) + littleEndian(block.size(), 2) + littleEndian(~block.size(), 2);
        stream += block;
    }
    return stream + bigEndian((high << 16U) | low);
}

} // namespace

std::string pngOf(std::span<const std::uint8_t> pixels, int width, int height, int channels) {
    const std::size_t stride = static_cast<std::size_t>(width) * channels;
    if (width < 1 || height < 1 || channels < 1 || channels > 4 || pixels.size() != stride * height) {
        throw std::runtime_error("An image needs width × height pixels, with 1 to 4 channels each");
    }
    std::string rows;
    for (; !pixels.empty(); pixels = pixels.subspan(stride)) {
        rows += '\0';
        rows.append(pixels.begin(), pixels.begin() + static_cast<std::ptrdiff_t>(stride));
    }
    constexpr std::array<char, 4> colourTypes{0, 4, 2, 6};
    const std::string header =
        bigEndian(width) + bigEndian(height) + std::string{8, colourTypes.at(channels - 1), 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", header) + pngChunk("IDAT", storedStream(rows)) + pngChunk("IEND", "");
}

std::string wavOf(std::span<const float> samples, int sampleRate) {
    if (sampleRate < 1) {
        throw std::runtime_error("A sample rate must be above 0");
    }
    std::string data;
    for (const float sample : samples) {
        data += littleEndian(std::lround(std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F) * INT16_MAX), 2);
    }
    const std::string format = littleEndian(1, 2) + littleEndian(1, 2) + littleEndian(sampleRate, 4) +
                               littleEndian(std::size_t{2} * sampleRate, 4) + littleEndian(2, 2) + littleEndian(16, 2);
    const std::string body =
        "WAVEfmt " + littleEndian(format.size(), 4) + format + "data" + littleEndian(data.size(), 4) + data;
    return "RIFF" + littleEndian(body.size(), 4) + body;
}

std::string histogramOf(std::span<const float> values) {
    constexpr int bins = 64;
    double low = INFINITY;
    double high = -low;
    for (const double value : values) {
        low = std::isfinite(value) ? std::min(low, value) : low;
        high = std::isfinite(value) ? std::max(high, value) : high;
    }
    if (!(low < high)) {
        const double middle = low == high ? low : 0;
        const double margin = std::max(0.5, std::abs(middle) / 1e6);
        low = middle - margin;
        high = middle + margin;
    }
    std::vector<std::int64_t> counts(bins);
    for (const double value : values) {
        if (std::isfinite(value)) {
            ++counts[std::min(bins - 1, static_cast<int>((value - low) / (high - low) * bins))];
        }
    }
    std::vector<double> edges(bins + 1);
    for (int index = 0; index <= bins; ++index) {
        edges[index] = std::lerp(low, high, static_cast<double>(index) / bins);
    }
    return nlohmann::json{{"edges", edges}, {"counts", counts}}.dump();
}

std::string tableOf(const std::vector<std::string>& columns, const std::vector<std::vector<Context::Cell>>& rows) {
    nlohmann::json table{{"columns", columns}, {"rows", nlohmann::json::array()}};
    for (const std::vector<Context::Cell>& cells : rows) {
        nlohmann::json& row = table["rows"].emplace_back(nlohmann::json::array());
        for (const Context::Cell& cell : cells) {
            std::visit([&](const auto& value) { row.push_back(value); }, cell);
        }
    }
    return table.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace thresher::core
