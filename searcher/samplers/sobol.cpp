#include "searcher/samplers/sobol.h"

#include <boost/random/sobol.hpp>

#include <cmath>

namespace thresher::sampling {
namespace {

/// Whether a digit flips hangs on the digits before it alone, which keeps the points as even as they were.
double scrambled(std::uint32_t digits, std::uint64_t seed) {
    std::uint64_t before = 1;
    std::uint64_t result = 0;
    for (unsigned left = 32; left-- > 0;) {
        const std::uint64_t digit = (digits >> left) & 1U;
        result = (result << 1U) | (digit ^ (stir(seed, before) >> 63U));
        before = (before << 1U) | digit;
    }
    return std::ldexp(static_cast<double>(result) + 0.5, -32);
}

} // namespace

Place sobolPoint(std::size_t axes, std::uint64_t seed, std::int64_t index) {
    // Axes beyond the library's table start it over, with another scramble.
    const std::size_t known = std::clamp<std::size_t>(axes, 1, boost::random::default_sobol_table::max_dimension);
    std::vector<std::uint32_t> digits(known);
    // The library leaves out the origin, without which the first 2^k are uneven.
    if (index > 0) {
        boost::random::sobol_engine<std::uint32_t, 32> engine(known);
        engine.seed(static_cast<std::uint32_t>(index - 1));
        engine.generate(digits.begin(), digits.end());
    }
    Place shares(axes);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        shares[axis] = scrambled(digits[axis % known], stir(seed, axis));
    }
    return shares;
}

} // namespace thresher::sampling
