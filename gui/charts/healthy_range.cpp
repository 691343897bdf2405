#include "gui/charts/healthy_range.h"

#include <algorithm>

namespace thresher::gui {
namespace {

double magnitudeOf(const Extent& extent) {
    return std::max(std::abs(extent.low), std::abs(extent.high));
}

/// The distance beyond an extent at which values are about `times` as large as its own.
double reachOf(const Extent& extent, double times, bool isLog) {
    if (isLog) {
        return std::max(extent.span(), std::log10(times) + 0.5);
    }
    const double size = std::max(extent.span(), magnitudeOf(extent));
    return size > 0 ? times * size : INFINITY;
}

void keepNear(std::vector<Extent>& curves, const Extent& core, double reach) {
    std::erase_if(curves,
                  [&](const Extent& one) { return one.low < core.low - reach || one.high > core.high + reach; });
}

/// The middle one in size of the best three, since even the first may have diverged in another metric.
Extent typicalOf(const std::vector<Extent>& curves, bool isLog) {
    std::vector<Extent> best(curves.begin(), curves.begin() + std::min<std::ptrdiff_t>(3, std::ssize(curves)));
    std::ranges::sort(best, {}, [&](const Extent& one) { return isLog ? one.high : magnitudeOf(one); });
    return best[(best.size() - 1) / 2];
}

/// What three in four curves stay within, and the best. Most trials of a search stop early, far from where the
/// best end.
Extent coreOf(const std::vector<Extent>& curves) {
    Extent core;
    std::vector<Extent> sorted = curves;
    const auto quartile = sorted.begin() + ((std::ssize(sorted) - 1) * 3 / 4);
    std::ranges::nth_element(sorted, quartile, {}, &Extent::high);
    core.include(quartile->high);
    std::ranges::nth_element(sorted, quartile, std::greater{}, &Extent::low);
    core.include(quartile->low);
    core.include(curves.front());
    return core;
}

/// A search crowds around its best setting, so good trials of others stand out in speed or memory. Their results show
/// that they are healthy, unless they lie several times as high or low.
Extent withBetterHalf(const Extent& core, std::vector<Extent> curves, bool isLog) {
    curves.resize(curves.size() / 2);
    keepNear(curves, core, isLog ? 0.8 : 2 * magnitudeOf(core));
    std::erase_if(curves, [&](const Extent& one) { return !isLog && core.low > 0 && one.high < core.low / 5; });
    Extent wider = core;
    std::ranges::for_each(curves, [&](const Extent& one) { wider.include(one); });
    return wider;
}

} // namespace

Extent extentWithoutSpikes(std::vector<double> values, bool isLog) {
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    if (values.empty()) {
        return {};
    }
    // Mostly there is no room for such a gap, and sorting would take longer than all the rest of a load.
    const auto [least, most] = std::ranges::minmax(values);
    if (most - least <= (isLog ? 1 : 5 * std::max(least, -most))) {
        Extent whole;
        whole.include(Extent{least, most});
        return whole;
    }
    std::ranges::sort(values);
    const std::size_t mostCut = values.size() < 4 ? 0 : values.size() / 3;
    std::size_t first = mostCut;
    std::size_t last = values.size() - 1 - mostCut;
    const auto widestGap = [&] { return reachOf({values[first], values[last]}, 5, isLog); };
    // On a log scale the lowest values are mostly the best, and must lie much further off to be left out.
    const double downwards = isLog ? 4 : 1;
    for (bool grows = true; grows;) {
        const bool rises = last + 1 < values.size() && values[last + 1] - values[last] <= widestGap();
        const bool falls = first > 0 && values[first] - values[first - 1] <= downwards * widestGap();
        last += rises ? 1 : 0;
        first -= falls ? 1 : 0;
        grows = rises || falls;
    }
    Extent body;
    body.include(Extent{values[first], values[last]});
    return body;
}

Extent extentOfHealthy(std::vector<Extent> curves, bool isLog) {
    constexpr std::size_t fewestForQuartiles = 8;
    std::erase_if(curves, [](const Extent& one) { return one.isEmpty(); });
    if (curves.empty()) {
        return {};
    }
    const Extent typical = typicalOf(curves, isLog);
    keepNear(curves, typical, reachOf(typical, curves.size() < fewestForQuartiles ? 10 : 100, isLog));
    if (curves.size() >= fewestForQuartiles) {
        const Extent core = withBetterHalf(coreOf(curves), curves, isLog);
        keepNear(curves, core, std::max(0.75 * core.span(), isLog ? 0.1 : magnitudeOf(core) / 10));
    }
    Extent all;
    std::ranges::for_each(curves, [&](const Extent& one) { all.include(one); });
    return all;
}

} // namespace thresher::gui
