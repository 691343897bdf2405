#include "gui/charts/figure.h"

#include <algorithm>

namespace thresher::gui {

std::span<const QPointF> partOf(const Line& line, const Extent& range) {
    const auto first = std::ranges::lower_bound(line, range.low, {}, &QPointF::x);
    const auto last = std::ranges::upper_bound(line, range.high, {}, &QPointF::x);
    return {first == line.begin() ? first : first - 1, last == line.end() ? last : last + 1};
}

const QPointF* pointNear(const Line& line, double x, double tolerance) {
    if (line.empty() || x < line.front().x() - tolerance || x > line.back().x() + tolerance) {
        return nullptr;
    }
    const auto around = partOf(line, {x, x});
    return &*std::ranges::min_element(around, {}, [&](const QPointF& point) { return std::abs(point.x() - x); });
}

bool Figure::hasHighlights() const {
    return std::ranges::any_of(series, [&](const Series& one) { return isHighlighted(one); }) ||
           std::ranges::any_of(dots, [&](const Dot& dot) { return highlighted.contains(dot.trial); });
}

Extent Figure::wholeX() const {
    Extent all;
    std::ranges::for_each(series, [&](const Series& one) { all.include(one.trace->x); });
    std::ranges::for_each(dots, [&](const Dot& dot) { all.include(dot.position.x()); });
    return x.around(all, dots.empty() ? 0.01 : 0.04);
}

Extent Figure::wholeY() const {
    Extent all;
    Extent chosen;
    for (const Series& one : series) {
        all.include(one.trace->y);
        chosen.include(isHighlighted(one) ? one.trace->y : Extent{});
    }
    std::ranges::for_each(dots, [&](const Dot& dot) { all.include(dot.position.y()); });
    constexpr double dwarfing = 20;
    return y.around(chosen.span() > 0 && all.span() > dwarfing * chosen.span() ? chosen : all, 0.05);
}

} // namespace thresher::gui
