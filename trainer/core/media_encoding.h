#pragma once

#include "thresher/core.h"

#include <cstdint>
#include <span>
#include <string>

/// The bytes of media files. They are written out because users' projects need not have any library for them.
namespace thresher::core {

/// Not compressed. `pixels` go row by row, with 1 to 4 channels each.
std::string pngOf(std::span<const std::uint8_t> pixels, int width, int height, int channels);
/// One channel of 16 bits, from samples between -1 and 1.
std::string wavOf(std::span<const float> samples, int sampleRate);
/// In 64 even bins, of the values that are finite.
std::string histogramOf(std::span<const float> values);
std::string tableOf(const std::vector<std::string>& columns, const std::vector<std::vector<Context::Cell>>& rows);

} // namespace thresher::core
