#pragma once

#include "searcher/space/layout.h"

namespace thresher::sampling {

/// A point of Sobol's sequence in the unit cube, scrambled by the seed in Owen's way. Of the first 2^k points, each
/// axis has one in each of 2^k equal parts.
Place sobolPoint(std::size_t axes, std::uint64_t seed, std::int64_t index);

} // namespace thresher::sampling
