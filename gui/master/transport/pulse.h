#pragma once

#include "common/base/ids.h"

namespace thresher {

/// When a link is pinged, and for how long it has been silent. Times are on the steady clock.
class Pulse {
public:
    Pulse(Millis interval, Millis now)
        : m_interval(interval), m_due(now + interval), m_lastHeard(now), m_lastOrder(now) {}

    /// Pings cost the master a twentieth of a core among 500 idle agents. So a link that carries nothing else may rest
    /// for this long after each, which keeps them to about fifty a second.
    static Millis longestRest(Millis interval, std::size_t links);

    [[nodiscard]] Millis due() const { return m_due; }
    /// Gives the rest that this ping announces.
    Millis ping(Millis now, Millis longestRest);
    /// Anything but a ping has been sent. It ends a rest, since the agent then expects the usual pace.
    void onOrder(Millis now);
    void onHeard(Millis now) { m_lastHeard = now; }
    /// A rest is no silence.
    [[nodiscard]] Millis silence(Millis now) const { return now - m_lastHeard - m_rest; }

private:
    void endRest(Millis now);

    Millis m_interval;
    Millis m_due;
    Millis m_lastHeard;
    Millis m_lastOrder;
    Millis m_rest = 0;
};

} // namespace thresher
