#include "gui/master/transport/pulse.h"

#include <algorithm>

namespace thresher {

Millis Pulse::longestRest(Millis interval, std::size_t links) {
    constexpr std::size_t linksAtFullPace = 50;
    constexpr std::size_t mostIntervals = 10;
    return interval * static_cast<Millis>(std::clamp<std::size_t>(links / linksAtFullPace, 1, mostIntervals) - 1);
}

Millis Pulse::ping(Millis now, Millis longestRest) {
    endRest(now);
    const bool hasAnswered = silence(now) < m_interval * 3 / 2;
    m_rest = hasAnswered && now - m_lastOrder > longestRest ? longestRest : 0;
    m_due = now + m_interval + m_rest;
    return m_rest;
}

void Pulse::onOrder(Millis now) {
    endRest(now);
    m_lastOrder = now;
    m_due = std::min(m_due, now + m_interval);
}

void Pulse::endRest(Millis now) {
    m_lastHeard = std::min(now, m_lastHeard + m_rest);
    m_rest = 0;
}

} // namespace thresher
