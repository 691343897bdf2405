#include "common/series/middle.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace thresher {
namespace {

using PlacedCurve = std::vector<PlacedValue>;

void sortAndKeepLast(PlacedCurve& points) {
    std::erase_if(points, [](const PlacedValue& point) { return !std::isfinite(point.x); });
    std::ranges::stable_sort(points, {}, &PlacedValue::x);
    const auto kept = std::unique(points.rbegin(), points.rend(),
                                  [](const PlacedValue& one, const PlacedValue& other) { return one.x == other.x; });
    points.erase(points.begin(), kept.base());
}

/// Curves against time share hardly any x. Theirs are thinned, or the work would grow with the square of their number.
std::vector<double> placesOfAll(const std::vector<PlacedCurve>& curves) {
    std::vector<double> all;
    std::size_t most = 10'000;
    for (const PlacedCurve& curve : curves) {
        const auto known = std::ssize(all);
        std::ranges::transform(curve, std::back_inserter(all), &PlacedValue::x);
        std::ranges::inplace_merge(all, all.begin() + known);
        all.erase(std::ranges::unique(all).begin(), all.end());
        most = std::max(most, 4 * curve.size());
    }
    if (all.size() <= most) {
        return all;
    }
    std::vector<double> thinned(most);
    for (std::size_t index = 0; index < most; ++index) {
        thinned[index] = all[index * (all.size() - 1) / (most - 1)];
    }
    return thinned;
}

/// Reorders the values.
double medianIn(std::vector<double>& values) {
    const auto half = values.begin() + (std::ssize(values) / 2);
    std::ranges::nth_element(values, half);
    return values.size() % 2 == 1 ? *half : std::midpoint(*half, *std::max_element(values.begin(), half));
}

/// Overwrites the values.
Middle middleAt(double x, std::vector<double>& values) {
    if (values.empty()) {
        return {x, 0, NAN, NAN, NAN};
    }
    constexpr double toStandardDeviation = 1.4826;
    const auto [least, most] = std::ranges::minmax(values);
    const double median = medianIn(values);
    std::ranges::for_each(values, [&](double& value) { value = std::abs(value - median); });
    const double spread = toStandardDeviation * medianIn(values);
    return {x, std::ssize(values), median, std::max(least, median - spread), std::min(most, median + spread)};
}

} // namespace

std::vector<Middle> middlesOf(std::vector<PlacedCurve> curves) {
    std::ranges::for_each(curves, sortAndKeepLast);
    std::erase_if(curves, [](const PlacedCurve& curve) { return curve.empty(); });
    // Of each curve that has not ended, the points from the last one at or before x.
    std::vector<std::span<const PlacedValue>> rests(curves.begin(), curves.end());
    std::vector<Middle> all;
    std::vector<double> values;
    for (const double x : placesOfAll(curves)) {
        std::erase_if(rests, [&](std::span<const PlacedValue> rest) { return rest.back().x < x; });
        values.clear();
        for (auto& rest : rests) {
            while (rest.size() > 1 && rest[1].x <= x) {
                rest = rest.subspan(1);
            }
            double value = rest[0].value;
            if (rest[0].x < x) {
                value += (x - rest[0].x) / (rest[1].x - rest[0].x) * (rest[1].value - value);
            }
            if (rest[0].x <= x && std::isfinite(value)) {
                values.push_back(value);
            }
        }
        all.push_back(middleAt(x, values));
    }
    return all;
}

} // namespace thresher
