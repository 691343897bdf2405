#include "common/series/reduce.h"

#include <algorithm>
#include <cmath>

namespace thresher {

StepRange rangeOf(std::span<const Point> points) {
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &Point::step);
    return {lowest.step, highest.step};
}

void Outline::add(const Point& point) {
    const Kept kept{point, ++m_count};
    if (m_first.arrival == 0 || point.step < m_first.point.step) {
        m_first = kept;
    }
    if (m_last.arrival == 0 || point.step >= m_last.point.step) {
        m_last = kept;
    }
    if (!std::isfinite(point.value)) {
        m_nonFinite = kept;
        return;
    }
    if (m_lowest.arrival == 0 || point.value < m_lowest.point.value) {
        m_lowest = kept;
    }
    if (m_highest.arrival == 0 || point.value > m_highest.point.value) {
        m_highest = kept;
    }
}

void Outline::appendTo(Points& points) const {
    std::array all{m_first, m_lowest, m_highest, m_nonFinite, m_last};
    std::ranges::sort(all, {}, [](const Kept& kept) { return std::pair(kept.point.step, kept.arrival); });
    std::int64_t previous = 0;
    for (const Kept& kept : all) {
        if (kept.arrival != 0 && kept.arrival != previous) {
            points.push_back(kept.point);
            previous = kept.arrival;
        }
    }
}

Points summarise(std::span<const Point> points, std::size_t bucketSize) {
    Points summary;
    for (std::size_t start = 0; start < points.size(); start += bucketSize) {
        Outline outline;
        for (const Point& point : points.subspan(start, std::min(bucketSize, points.size() - start))) {
            outline.add(point);
        }
        outline.appendTo(summary);
    }
    return summary;
}

ColumnReducer::ColumnReducer(StepRange range, int width)
    : m_range(range), m_stepsPerColumn((range.span() + 1) / width), m_columns(width) {}

void ColumnReducer::add(const Point& point) {
    if (m_range.contains(point.step)) {
        const auto column = static_cast<std::size_t>(StepRange{m_range.first, point.step}.span() / m_stepsPerColumn);
        m_columns[std::min(column, m_columns.size() - 1)].add(point);
    }
}

Points ColumnReducer::points() const {
    Points reduced;
    for (const Outline& column : m_columns) {
        column.appendTo(reduced);
    }
    return reduced;
}

} // namespace thresher
