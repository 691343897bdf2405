#include "agentd/supervisor/stall_watch.h"

#include <algorithm>

namespace thresher {

StallWatch::StallWatch(const RunSpec& spec, Millis now)
    : m_limitSeconds(spec.stallSeconds), m_isWatched(!spec.gang || spec.gang->rank == 0), m_lastProgress(now) {}

void StallWatch::noteStep(const std::string& group, std::int64_t step, Millis now) {
    const auto [last, isFirst] = m_steps.try_emplace(group, step);
    if (std::exchange(last->second, step) != step || isFirst) {
        m_longestGap = std::max(m_longestGap, now - std::exchange(m_lastProgress, now));
    }
}

std::optional<Millis> StallWatch::flagAt() const {
    const auto end = endAt();
    if (!m_isWatched || m_steps.empty()) {
        return end;
    }
    return std::min(m_lastProgress + usualPatience(), end.value_or(INT64_MAX));
}

std::optional<Millis> StallWatch::endAt() const {
    // Never unasked: nothing tells a hang from a long evaluation, which would be ended again in every run.
    return m_isWatched && m_limitSeconds > 0 ? std::optional(m_lastProgress + (*m_limitSeconds * 1000)) : std::nullopt;
}

Millis StallWatch::usualPatience() const {
    constexpr Millis least = 600'000;
    return std::max(least, 10 * m_longestGap);
}

} // namespace thresher
