#include "common/series/step_map.h"

#include <algorithm>
#include <cmath>

namespace thresher {

StepMap StepMap::between(const Points& own, const Points& other, bool isOwnSparser) {
    const Points& sparse = isOwnSparser ? own : other;
    Points dense = isOwnSparser ? other : own;
    // The clocks of two servers may disagree.
    std::ranges::stable_sort(dense, {}, &Point::time);
    StepMap sure;
    StepMap likely;
    for (std::size_t index = 0; index < sparse.size(); ++index) {
        const Point& point = sparse[index];
        const auto atOnce = std::ranges::equal_range(dense, point.time, {}, &Point::time);
        const bool sharesItsTime = (index > 0 && sparse[index - 1].time == point.time) ||
                                   (index + 1 < sparse.size() && sparse[index + 1].time == point.time);
        if (atOnce.end() == dense.begin() || sharesItsTime) {
            continue;
        }
        // Of lines that were read in one go, the time does not tell which came first.
        auto& anchors = (atOnce.size() > 1 ? likely : sure).m_anchors;
        const Anchor anchor{static_cast<double>((atOnce.end() - 1)->step), static_cast<double>(point.step)};
        if (anchors.empty() || (anchor.from >= anchors.back().from && anchor.to > anchors.back().to)) {
            anchors.push_back(anchor);
        }
    }
    StepMap map = std::move(sure.m_anchors.empty() ? likely : sure);
    map.extend();
    if (isOwnSparser) {
        std::ranges::for_each(map.m_anchors, [](Anchor& anchor) { std::swap(anchor.from, anchor.to); });
    }
    return map;
}

StepMap StepMap::toEpochs(const Points& epochs) {
    StepMap map;
    auto& anchors = map.m_anchors;
    bool repeats = false;
    for (const Point& point : epochs) {
        const Anchor anchor{static_cast<double>(point.step), point.value};
        if (!std::isfinite(anchor.to) || (!anchors.empty() && anchor.from <= anchors.back().from)) {
            continue;
        }
        if (anchors.empty() || anchor.to > anchors.back().to) {
            anchors.push_back(anchor);
        } else if (anchor.to == anchors.back().to) {
            anchors.back() = anchor;
            repeats = true;
        }
    }
    // The last epoch may not be over.
    if (repeats) {
        anchors.pop_back();
    }
    map.extend();
    return map;
}

StepMap StepMap::toValues(Points points) {
    std::ranges::stable_sort(points, {}, &Point::step);
    StepMap map;
    for (const Point& point : points) {
        map.m_anchors.push_back({static_cast<double>(point.step), point.value});
    }
    return map;
}

void StepMap::extend() {
    m_extends = true;
    if (!m_anchors.empty() && m_anchors.front().from > 0) {
        // Where the first epoch is called 0, it has begun at -1.
        m_anchors.insert(m_anchors.begin(), {0, m_anchors.front().to > 0 ? 0 : m_anchors.front().to - 1});
    }
}

double StepMap::at(double step) const {
    const auto next = std::ranges::lower_bound(m_anchors, step, {}, &Anchor::from);
    if (next != m_anchors.end() && next->from == step) {
        return next->to;
    }
    const bool isBetween = next != m_anchors.begin() && next != m_anchors.end();
    if (!isBetween && (!m_extends || m_anchors.empty() || m_anchors.front().from == m_anchors.back().from)) {
        return NAN;
    }
    const Anchor& first = isBetween ? *(next - 1) : m_anchors.front();
    const Anchor& last = isBetween ? *next : m_anchors.back();
    return first.to + ((step - first.from) * (last.to - first.to) / (last.from - first.from));
}

} // namespace thresher
