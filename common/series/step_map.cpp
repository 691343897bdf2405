#include "common/series/step_map.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace thresher {
namespace {

/// Lines that are read in one go get times that lie this close, in any order.
constexpr Millis oneGo = 20;

/// Finds the end of an epoch in the epochs that the training lines have.
class EpochEnds {
public:
    EpochEnds(const Points& validations, const Points& training, const Points& epochs) : m_epochs(epochs) {
        if (epochs.empty() || training.empty()) {
            return;
        }
        std::ranges::transform(training, std::back_inserter(m_steps), &Point::step);
        std::ranges::sort(m_steps);
        const Point& first = epochs.front();
        const auto same = std::ranges::find(validations, first.value,
                                            [](const Point& point) { return static_cast<double>(point.step); });
        m_followValidation =
            same != validations.end() && same->time <= first.time + (first.step > m_steps.front() ? 5 * oneGo : -oneGo);
    }

    /// The last step before the next epoch's first.
    [[nodiscard]] std::optional<std::int64_t> of(std::int64_t epoch) const {
        const auto over = static_cast<double>(epoch);
        const auto next = m_followValidation ? std::ranges::lower_bound(m_epochs, over, {}, &Point::value)
                                             : std::ranges::upper_bound(m_epochs, over, {}, &Point::value);
        // A resumed run's lines have no epoch until it has validated.
        if (next == m_epochs.end() || (m_followValidation ? next->value != over : next->value > over + 1)) {
            return {};
        }
        const auto step = std::ranges::lower_bound(m_steps, next->step);
        return step != m_steps.begin() ? std::optional(*(step - 1)) : std::nullopt;
    }

private:
    const Points& m_epochs;
    std::vector<std::int64_t> m_steps;
    /// The lines name no epoch themselves, and have that of the validation before them.
    bool m_followValidation = false;
};

} // namespace

StepMap StepMap::between(const Points& own, const Points& other, bool isOwnSparser, const Points& epochs) {
    const Points& sparse = isOwnSparser ? own : other;
    Points dense = isOwnSparser ? other : own;
    // The clocks of two servers may disagree.
    std::ranges::stable_sort(dense, {}, &Point::time);
    const Points none;
    const EpochEnds ends(sparse, dense, std::ranges::is_sorted(epochs, {}, &Point::value) ? epochs : none);
    const auto after = [&](Millis time) { return std::ranges::upper_bound(dense, time, {}, &Point::time); };
    StepMap sure;
    StepMap likely;
    for (std::size_t index = 0; index < sparse.size(); ++index) {
        const Point& point = sparse[index];
        const std::optional<std::int64_t> end = ends.of(point.step);
        const bool sharesItsTime = (index > 0 && sparse[index - 1].time == point.time) ||
                                   (index + 1 < sparse.size() && sparse[index + 1].time == point.time);
        if (!end && (after(point.time) == dense.begin() || sharesItsTime)) {
            continue;
        }
        auto& anchors = (end || after(point.time + oneGo) - after(point.time - oneGo) <= 1 ? sure : likely).m_anchors;
        const Anchor anchor{static_cast<double>(end ? *end : (after(point.time) - 1)->step),
                            static_cast<double>(point.step)};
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
