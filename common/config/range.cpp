#include "common/config/range.h"

#include "common/config/range_shapes.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace thresher {
namespace {

/// As it reads when it is printed in that way.
double asPrinted(double value, std::chars_format format, int precision) {
    std::array<char, 700> text{};
    const char* end = std::to_chars(text.begin(), text.end(), value, format, precision).ptr;
    std::from_chars(text.data(), end, value);
    return value + 0.0;
}

/// People expect the middle of 0.1 and 0.5 to be 0.3, not 0.30000000000000004.
double withoutRoundingNoise(double value, const Hyperparameter& range) {
    const double largest = std::max(std::abs(range.minimum), std::abs(range.maximum));
    const double decimals = 13 - std::floor(std::log10(largest));
    const double finest = range.step > 0 ? range.step : (range.maximum - range.minimum) / 1e6;
    const bool isSafe = decimals >= 0 && finest * std::pow(10.0, decimals) > 1e3;
    return isSafe ? asPrinted(value, std::chars_format::fixed, static_cast<int>(decimals)) : value;
}

/// 0.001 for the 0.0010000000000000002 that a power gives.
double roundIfMeant(double value) {
    const double round = asPrinted(value, std::chars_format::general, 10);
    return std::abs(round - value) <= 1e-13 * value ? round : value;
}

double strideOf(const Hyperparameter& range) {
    return range.step > 0 ? range.step : 1;
}

/// For ends that are real values. Base 2 keeps its powers exact.
double geometricallyAlong(const Hyperparameter& range, double share) {
    return std::exp2(std::lerp(std::log2(range.minimum), std::log2(range.maximum), share));
}

Json gridLevelOf(const Hyperparameter& range, std::int64_t index, double share) {
    if (range.isLog) {
        // Where the points crowd, each takes the next whole number.
        const double level = std::round(geometricallyAlong(range, share)) - range.minimum;
        return valueAtLevel(range, std::clamp<std::int64_t>(std::llround(level), index, levelsOf(range) - 1));
    }
    if (range.step > 0) {
        return valueAtLevel(range, std::llround(share * static_cast<double>(levelsOf(range) - 1)));
    }
    return std::int64_t{std::llround(withoutRoundingNoise(std::lerp(range.minimum, range.maximum, share), range))};
}

} // namespace

std::int64_t levelsOf(const Hyperparameter& range) {
    if (range.type == Hyperparameter::Type::Int) {
        const auto span = static_cast<std::int64_t>(range.maximum) - static_cast<std::int64_t>(range.minimum);
        return (span / static_cast<std::int64_t>(strideOf(range))) + 1;
    }
    return range.step > 0 ? static_cast<std::int64_t>(levelOf(range, range.maximum)) + 1 : 0;
}

Json valueAtLevel(const Hyperparameter& range, std::int64_t level) {
    if (range.type == Hyperparameter::Type::Int) {
        return static_cast<std::int64_t>(range.minimum) + (level * static_cast<std::int64_t>(strideOf(range)));
    }
    const double value = withoutRoundingNoise(range.minimum + (static_cast<double>(level) * range.step), range);
    return level == 0 ? range.minimum : std::min(value, range.maximum);
}

double levelOf(const Hyperparameter& range, double number) {
    const double level = (number - range.minimum) / strideOf(range);
    const double noise = range.type == Hyperparameter::Type::Int
                             ? 0
                             : 1e-12 * std::max(std::abs(range.minimum), std::abs(range.maximum)) / range.step;
    return std::abs(level - std::round(level)) <= noise ? std::round(level) : level;
}

Json valueAlong(const Hyperparameter& range, double share) {
    share = shareAtQuantile(range, share);
    const bool hasExponents = range.type == Hyperparameter::Type::Log;
    const double along = range.isLog && !hasExponents
                             ? std::max(roundIfMeant(geometricallyAlong(range, share)), range.minimum)
                             : std::lerp(range.minimum, range.maximum, share);
    const double position = std::min(along, std::nextafter(range.maximum, range.minimum));
    if (range.roundTo > 0) {
        const double rounded = std::round(position / range.roundTo) * range.roundTo;
        const bool isWhole = range.roundTo == std::floor(range.roundTo) && std::abs(rounded) < 1e15;
        return isWhole ? Json(std::llround(rounded)) : Json(asPrinted(rounded, std::chars_format::general, 14));
    }
    return hasExponents ? std::pow(range.base, position) : position;
}

double shareOf(const Hyperparameter& range, double number) {
    if (range.type == Hyperparameter::Type::Log) {
        number = std::log(number) / std::log(range.base);
    } else if (range.isLog) {
        // Rounding may give 0.
        const double logarithm = std::log(range.roundTo > 0 ? std::max(number, range.minimum) : number);
        return quantileOfShare(range, (logarithm - std::log(range.minimum)) /
                                          (std::log(range.maximum) - std::log(range.minimum)));
    }
    return quantileOfShare(range, (number - range.minimum) / (range.maximum - range.minimum));
}

std::int64_t gridPointsOf(const Hyperparameter& leaf) {
    if (!leaf.isRange()) {
        return std::ssize(leaf.values);
    }
    const std::int64_t levels = levelsOf(leaf);
    return levels > 0 && (leaf.count == 0 || leaf.count > levels) ? levels : leaf.count;
}

Json gridValueOf(const Hyperparameter& leaf, std::int64_t index) {
    if (!leaf.isRange()) {
        return leaf.values[index];
    }
    const std::int64_t last = gridPointsOf(leaf) - 1;
    const double share = last == 0 ? 0.5 : static_cast<double>(index) / static_cast<double>(last);
    const bool isEnd = share == 0 || share == 1;
    if (levelsOf(leaf) > 0) {
        return isEnd ? valueAtLevel(leaf, index == 0 ? 0 : levelsOf(leaf) - 1) : gridLevelOf(leaf, index, share);
    }
    double position = std::lerp(leaf.minimum, leaf.maximum, share);
    position = isEnd ? position : withoutRoundingNoise(position, leaf);
    if (leaf.type == Hyperparameter::Type::Log) {
        return roundIfMeant(std::pow(leaf.base, position));
    }
    return leaf.isLog && !isEnd ? roundIfMeant(geometricallyAlong(leaf, share)) : position;
}

} // namespace thresher
